/** The lower-case words of a label, an identifier or a URL: `deleteAll` and `delete-all` give the same. */
export function wordsOf(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? []
  );
}

export type Vocabulary = (...texts: (string | undefined)[]) => boolean;

/** A test for whether any text has one of these words or phrases, given with commas between them. */
export function vocabulary(phrases: string): Vocabulary {
  const known = phrases.split(',').map((phrase) => ` ${phrase.trim()} `);
  return (...texts) =>
    texts.some((text) => {
      const words = ` ${wordsOf(text ?? '').join(' ')} `;
      return known.some((phrase) => words.includes(phrase));
    });
}

/** Text as users read it: one space between words, and no icon-font glyphs. */
export function tidy(text: string): string {
  return text
    .replace(/[\p{Co}\u200b\u00ad]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}
