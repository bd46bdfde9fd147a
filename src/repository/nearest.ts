import { distance } from 'fastest-levenshtein';

/** The known name that is spelled most like `name`, ignoring letter case. */
function nearest(name: string, known: Iterable<string>): string | undefined {
  const scored = [...known].map((other) => ({ other, edits: distance(name.toLowerCase(), other.toLowerCase()) }));
  return scored.sort((a, b) => a.edits - b.edits)[0]?.other;
}

export function didYouMean(name: string, known: Iterable<string>, otherwise = 'Add it.'): string {
  const other = nearest(name, known);
  return other === undefined ? otherwise : `Did you mean "${other}"?`;
}
