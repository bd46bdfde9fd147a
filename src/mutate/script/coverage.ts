import type { Observation } from '../../runner/observe';
import type { Place } from '../../runner/suite';
import { nextCheck } from '../mutant';
import type { PageNote } from '../page/order';
import type { Script } from './catalogue';

const ODDS = { causedAndChecked: 0.6, caused: 0.3, onLoad: 0.15, neverChecked: 0.02 };
/** A string that says something about one app: a phrase, a label or a path. */
const TELLING = /^(\p{Lu}\p{Ll}+( \S+)+|\/?[\w-]+\/[\w/-]{3,})$/u;

export interface Hit {
  facts: number;
  odds: number;
  place?: Place;
}

/** What one test ran, by script and probe. */
export type Coverage = Map<number, Map<number, Hit>>;

export function coverageOf({ notes, calls }: Observation): Coverage {
  const coverage: Coverage = new Map();
  for (const { note, during } of notes as { note: PageNote; during: number }[]) {
    if (!('hits' in note)) continue;
    const cause = calls.findLast(
      ({ number, kind }) => number <= during && (kind === 'action' || kind === 'navigation'),
    );
    const next = nextCheck(calls, during);
    const odds = !next
      ? ODDS.neverChecked
      : cause?.kind !== 'action'
        ? ODDS.onLoad
        : next.atOnce
          ? ODDS.causedAndChecked
          : ODDS.caused;
    for (const [script, probe, facts] of note.hits) {
      const hits = coverage.get(script) ?? new Map<number, Hit>();
      const known = hits.get(probe);
      const best = known && known.odds >= odds ? known : { odds, place: (next ?? cause)?.place };
      coverage.set(script, hits.set(probe, { ...best, facts: facts | (known?.facts ?? 0) }));
    }
  }
  return coverage;
}

/** The pieces of a bundle that hold text which the test's pages showed, or a path that they asked for. */
export function ownPieces({ strings }: Script, { pageTexts, exchanges }: Observation): number[] {
  const evidence = [
    ...pageTexts,
    ...exchanges.flatMap(({ request, sent }) => (request.type === 'data' ? sent.url.pathname : [])),
  ].join('\n');
  return [...strings].flatMap(([piece, texts]) =>
    [...texts].some((text) => TELLING.test(text) && evidence.includes(text)) ? piece : [],
  );
}
