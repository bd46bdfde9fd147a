import { escapeRegExp } from '../project/escape-reg-exp';
import { MARKER } from '../project/marker';
import { redact } from '../project/redact';
import { isId } from './generated';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?';
const DAY = /\b(?:to|yester|mon|tues|wednes|thurs|fri|satur|sun)day\b|\btomorrow\b/gi;
const CLOCK = new RegExp(
  [
    String.raw`\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]\.?m\.?)?`,
    String.raw`\d{1,4}[-/]\d{1,2}[-/]\d{1,4}|\d{1,2}\.\d{1,2}\.\d{4}`,
    String.raw`\b(?:\d{1,2}\s)?${MONTH}\b\.?,?\s\d{1,4}(?:,?\s\d{4})?|\b\d{1,2}\s${MONTH}\b`,
    String.raw`\b(?:an?|a few|\d+)\s?(?:second|sec|minute|min|hour|day|week|month|year|[smhd])s?\sago\b`,
    String.raw`\b(?:just now|good (?:morning|afternoon|evening))\b`,
    DAY.source,
    String.raw`\b\d+(?:\.\d+)?\s?ms\b`,
    String.raw`(?:https?://)?(?:localhost|\d+\.\d+\.\d+\.\d+|[\w.-]+(?=:\d{2,5}\b))(?::\d+)?`,
    String.raw`\S*${MARKER.source}\S*`,
  ].join('|'),
  'giu',
);
/** As a user's name, these are also ordinary words of the app. */
const COMMON_USER = /^(admin|administrator|user|test|demo|root|guest)$/i;
const GAP = '\u0000';

/** Blanks what differs between runs, servers or logins: times, ids, hosts, test data, the user's name and secrets. */
function blankVolatile(text: string): string {
  const user = process.env.E2E_USER;
  const userName =
    user && !COMMON_USER.test(user) && new RegExp(`(?<![\\p{L}\\p{N}])${escapeRegExp(user)}(?![\\p{L}\\p{N}])`, 'giu');
  const anonymous = redact(text).replaceAll('[redacted]', GAP);
  return (userName ? anonymous.replace(userName, GAP) : anonymous)
    .replace(CLOCK, GAP)
    .replace(/#\d+|[\w-]{6,}/g, (token) => (token.startsWith('#') || isId(token) ? GAP : token));
}

/** Whether the text will read the same in another run. It may hold numbers, as names often do. */
export function isStable(text: string): boolean {
  return /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text) && !blankVolatile(text).includes(GAP);
}

/** The same for what a control is called. A button named "Today" keeps that name tomorrow. */
export function isStableName(name: string): boolean {
  return isStable(name.replace(DAY, 'day'));
}

/** The longest stretch of words that will read the same in another run, when other tests move the counts. */
export function stablePart(text: string): string {
  const parts = blankVolatile(text)
    .replace(/\S*\d\S*/g, GAP)
    .split(GAP);
  if (parts.length === 1) return text;
  const trimmed = parts.map((part) => part.replace(/\([^)]*$/, '').replace(/^[^\p{L}]+|[^\p{L}.!?]+$/gu, ''));
  // The start of a sentence reads better than its middle.
  const weight = (part: string): number => part.length * (part === trimmed[0] ? 2 : 1);
  return trimmed.reduce((best, part) => (weight(part) > weight(best) ? part : best));
}
