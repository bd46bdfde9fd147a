import type { Claim } from '../playwright/claim';
import { show, showAll } from '../trace/show';
import { array, type Site } from '../trace/value';
import type { KeptAssertion } from './assertions';
import { implies } from './implies';
import { changedValues } from './pieces';

/** Whether an assertion now says less than it did, or something else. Undefined if it says at least as much. */
export function claimChange({ before, after }: KeptAssertion): 'looser' | 'other' | undefined {
  const [old, now] = [before.claim, after.claim];
  if (implies(now, old)) return undefined;
  if (implies(old, now)) return 'looser';
  const isSameCheck = old.property === now.property && old.relation === now.relation;
  if (isSameCheck && old.negated !== now.negated) return 'other';
  if (!isSameCheck || showAll(old.expected) === showAll(now.expected)) return 'looser';
  return isPattern(now) && !isPattern(old) ? 'looser' : 'other';
}

function isPattern({ expected }: Claim): boolean {
  return expected.some((value) => value.kind === 'regex' || show(value).includes('expect.'));
}

/** Where the expected value changed, which may be a constant or an argument far from the assertion. */
export function changedExpectation({ before, after }: KeptAssertion): Site | undefined {
  return changedValues(array(before.claim.expected), array(after.claim.expected))[0]?.[1].site;
}
