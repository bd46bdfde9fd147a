import { closest } from 'fastest-levenshtein';
import { digest } from '../project/digest';
import { AchillesError } from '../project/errors';
import { groupBy } from '../project/group-by';
import type { Shard } from './options';

interface Named {
  id: string;
  family: string;
}

/** Shuffled by the seed, with the families in turn, so that any beginning of it is a fair sample. Hand-written ones lead. */
export function inSampleOrder<T extends Named>(mutants: T[], seed: string): T[] {
  const drawn = mutants
    .map((mutant) => ({ mutant, lot: digest([seed, mutant.id]) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1));
  const families = groupBy(drawn, ({ mutant }) => mutant.family);
  families.delete('custom');
  const ranked = [...families.values()].flatMap((family) => family.map((entry, rank) => ({ ...entry, rank })));
  return [
    ...mutants.filter(({ family }) => family === 'custom'),
    ...ranked.sort((a, b) => a.rank - b.rank || (a.lot < b.lot ? -1 : 1)).map(({ mutant }) => mutant),
  ];
}

/** By the name alone, so that machines agree even if their green runs saw slightly different things. */
export function isInShard(name: string, shard?: Shard): boolean {
  return !shard || parseInt(digest(name, 8), 16) % shard.total === shard.index - 1;
}

export function requireKnownIds(only: string[], ids: string[]): void {
  const unknown = only.find((id) => !ids.includes(id));
  if (unknown === undefined) return;
  const remedy = ids.length ? `The nearest is "${closest(unknown, ids)}".` : 'There is none.';
  throw new AchillesError('BAD_ARGUMENT', `--only: no mutant has the id "${unknown}".`, remedy);
}
