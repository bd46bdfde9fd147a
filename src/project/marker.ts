// Consonants only: the marker survives slugs, lower-casing and letters-only fields, and never spells a word.
const LETTERS = 'bcdfghjkmnpqrstvwxz';
const RANDOM_LETTERS = 8;

/** Matches the marker in any value that `unique` made, in this run or an earlier one. */
export const MARKER = new RegExp(`qa[${LETTERS}]{${RANDOM_LETTERS}}`, 'i');

// Not from node:crypto, since this file is also bundled for the page.
function randomInt(below: number, from = 0): number {
  return from + ((crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % (below - from));
}

/** A value that no other test uses, such as `Group-qakdtzmwbx`. Without a label, the bare marker. */
export function unique(label = ''): string {
  const marker = `qa${Array.from({ length: RANDOM_LETTERS }, () => LETTERS[randomInt(LETTERS.length)]).join('')}`;
  return label ? `${label}-${marker}` : marker;
}

/** Random text in the shape of `example`, for fields with a fixed format: `ABC-123` may give `KWD-704`. */
export function uniqueLike(example: string): string {
  return example.replace(/[a-z]|\d+/gi, (part) => {
    if (/\d/.test(part)) return part.replace(/\d/g, (_digit, index) => String(randomInt(10, index === 0 ? 1 : 0)));
    const letter = LETTERS.charAt(randomInt(LETTERS.length));
    return part === part.toLowerCase() ? letter : letter.toUpperCase();
  });
}
