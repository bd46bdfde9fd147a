import { debuglog, stripVTControlCharacters } from 'node:util';
import type { Judged } from '../guard/guard';
import { layersOf, type Step } from '../plan/plan';
import { redact } from '../project/redact';

const debug = debuglog('achilles');

/** Prints the step when `NODE_DEBUG=achilles` is set. */
export function trace(step: Step): void {
  if (debug.enabled) debug('%s', redact(JSON.stringify(step)));
}

/** A journey cannot go on, or must not become a test. The message says why, in the user's words. */
export class Declined extends Error {
  constructor(
    why: string,
    readonly held: Judged[] = [],
  ) {
    super(why);
    debug('declined: %s', redact(why));
  }
}

/** Resolves to undefined where the work is declined. */
export async function unlessDeclined<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}

/** Why a step failed, from Playwright's error. */
export function explain(step: Step, message: string): string {
  const name = layersOf(step).at(-1)?.target?.name ?? step.action;
  if (message.includes('waiting for scheduled navigations'))
    return `${name} is slow, waiting for scheduled navigations`;
  if (message.includes('intercepts pointer events')) return `${name} is covered by another element`;
  if (message.includes('strict mode violation')) return `the selector of ${name} is ambiguous`;
  if (message.includes('Download is starting')) return 'it starts a download';
  return (
    /net::\w+/.exec(message)?.[0] ??
    `${step.action} on ${name} failed: ${stripVTControlCharacters(message).split('\n')[0]}`
  );
}
