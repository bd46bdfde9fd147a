import { escapeRegExp } from '../project/escape-reg-exp';
import { MARKER } from '../project/marker';
import { isId } from './generated';
import { ANY_ID, routeOf } from './route';

/** Long enough to be random, whatever letters it happens to have. */
const LONG_TOKEN = /^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[a-zA-Z\d]{20,}$/;

/** Whether a word would be another in the next run: a test's unique value, a time stamp or a generated id. */
export function isPassing(word: string): boolean {
  return MARKER.test(word) || /\d{5}/.test(word) || LONG_TOKEN.test(word) || (word.length > 5 && isId(word));
}

/** The text with `…` for each word that differs from run to run. */
export function steadyText(text: string): string {
  return text.replace(/[\w-]+/g, (word) => (isPassing(word) ? '…' : word));
}

/** The text with a sign for each value that a test has typed. That tells its own record from those of earlier runs. */
export function withoutTyped(text: string, typed: string[]): string {
  const values = typed.filter((value) => value.length > 2 && text.includes(value)).sort((a, b) => b.length - a.length);
  if (!values.length) return text;
  return text.replace(
    new RegExp(`(?<![\\p{L}\\p{N}])(${values.map(escapeRegExp).join('|')})(?![\\p{L}\\p{N}])`, 'gu'),
    '‹typed›',
  );
}

/** Like `routeOf`, and also for segments that a test has made up. */
export function steadyRoute(address: string): string {
  return routeOf(address).replace(/[^/#]+/g, (segment) =>
    /\d{5}/.test(segment) || LONG_TOKEN.test(segment) ? ANY_ID : segment,
  );
}
