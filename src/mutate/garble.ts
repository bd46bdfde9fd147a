import { isPassing } from '../element/steady';

const HALF_THE_ALPHABET = 13;
/** No small step, so that a count on its way to the right value is not made right. */
const DIGIT_STEP = 7;

/** Other letters, in the same shape. */
export function otherLetters(text: string): string {
  return text.replace(/\p{L}/gu, (letter) => {
    if (!/[a-z]/i.test(letter)) return 'x';
    return String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 1 : -1) * HALF_THE_ALPHABET);
  });
}

/** Other digits, except in names and ids. */
export function otherNumbers(text: string): string {
  return text.replace(/[\w-]+/g, (word) =>
    /\p{L}{2}/u.test(word) || isPassing(word)
      ? word
      : word.replace(/\d/g, (digit) => String((Number(digit) + DIGIT_STEP) % 10)),
  );
}
