import { nounOf } from '../../explore/aim';
import type { Move } from '../../explore/app-map';
import { soundsLikePaging } from '../../explore/controls';
import { atMost, planOf, vital, type Journey } from './journey';
import { plural } from 'pluralize';

const MOST_OF_A_LIST = { sort: 2, paging: 2, filter: 3 };

function kindOf({ change, label, topic }: Move): keyof typeof MOST_OF_A_LIST {
  if (change.rows?.effect === 'sorted') return 'sort';
  const pages = change.rows?.effect === 'extended' || (!topic && /^\d+$/.test(label)) || soundsLikePaging(label, topic);
  return pages ? 'paging' : 'filter';
}

function titleOf(move: Move): string {
  const { label, topic, from, change } = move;
  const rows = plural(nounOf(from.screen));
  const kind = kindOf(move);
  if (kind === 'sort')
    return `sorts ${rows} by ${label}${topic ? '' : change.rows?.direction === 'asc' ? ', ascending' : ', descending'}`;
  if (kind === 'paging')
    return /^\d+$/.test(label) && !topic
      ? `goes to page ${label} of the ${rows}`
      : `sees other ${rows} with "${label}"`;
  return topic ? `filters ${rows} by ${topic.replace(/^by /i, '')}: ${label}` : `filters ${rows} by "${label}"`;
}

/** Sorting, paging and filtering. */
export const lists: Journey = (map) => {
  const moves = map.moves.filter(
    ({ change, role, label, destructive, to }) =>
      change.rows && label && role !== 'tab' && role !== 'hover' && !destructive && to.kind !== 'dialog',
  );
  return Object.entries(MOST_OF_A_LIST).flatMap(([kind, most]) => {
    const ofKind = atMost(
      1,
      moves.filter((move) => kindOf(move) === kind && !(move.inRow && move.role === 'checkbox')),
      (move) => JSON.stringify(move.change.rows?.checks),
    );
    // One choice of each filter says more than three of the same.
    const varied = [...new Set([...atMost(1, ofKind, ({ from, topic }) => `${from.screen.page} ${topic}`), ...ofKind])];
    return atMost(most, varied, ({ from }) => from.screen).map((move) => {
      const { url, state, rows, appeared } = move.change;
      return planOf(move, map, titleOf(move), [...url, ...state, ...appeared, ...vital(rows?.checks ?? [])]);
    });
  });
};
