import { randomInt } from 'node:crypto';

// Consonants only: the marker survives slugs, lower-casing and letters-only fields, and never spells a word.
const LETTERS = 'bcdfghjkmnpqrstvwxz';
const RANDOM_LETTERS = 8;

/** Matches the marker in any value that `unique` made, in this run or an earlier one. */
export const MARKER = new RegExp(`qa[${LETTERS}]{${RANDOM_LETTERS}}`, 'i');

/** A value that no other test uses, such as `Group-qakdtzmwbx`. Without a label, the bare marker. */
export function unique(label = ''): string {
  const marker = `qa${Array.from({ length: RANDOM_LETTERS }, () => LETTERS[randomInt(LETTERS.length)]).join('')}`;
  return label ? `${label}-${marker}` : marker;
}
