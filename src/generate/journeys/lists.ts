import { plural } from 'pluralize';
import type { Move } from '../../explore/app-map';
import { soundsLikePaging } from '../../explore/controls';
import { atMost, isCode, planOf, vital, type Journey } from './journey';

const MOST_OF_A_LIST = { sort: 2, paging: 2, filter: 3 };

function kindOf({ change, label, topic }: Move): keyof typeof MOST_OF_A_LIST {
  if (change.rows?.effect === 'sorted') return 'sort';
  const pages = (!topic && /^(page )?\d+$/i.test(label)) || soundsLikePaging(label, topic);
  return pages ? 'paging' : 'filter';
}

function titleOf(move: Move): string {
  const { label, topic, change } = move;
  const rows = plural(change.rows?.noun ?? 'row');
  const kind = kindOf(move);
  if (kind === 'sort')
    return `sorts ${rows} by ${label}${topic ? '' : change.rows?.direction === 'asc' ? ', ascending' : ', descending'}`;
  if (kind === 'paging')
    return /^\d+$/.test(label) && !topic
      ? `goes to page ${label} of the ${rows}`
      : `pages through the ${rows} with "${label}"`;
  return topic ? `filters ${rows} by ${topic.replace(/^by /i, '')}: ${label}` : `filters ${rows} by "${label}"`;
}

/** Rows that come or change their text at the press of a plain button are a section that opens, not a filter. */
export function isAboutList(move: Move): boolean {
  const { change, role, label, topic, destructive, from, to, inRow } = move;
  if (!change.rows || !label || isCode(label) || destructive || /^(tab|hover|disclosure|menu)$/.test(role))
    return false;
  if (change.state.some(({ args }) => args?.[0] === 'aria-expanded') || (from.screen !== to && change.heading.length))
    return false;
  if (/^\d+$/.test(label) && !topic && change.rows.effect !== 'replaced') return false;
  // A button that leaves no row at all may as well have hidden the list.
  const leavesSome = change.rows.checks.some(({ action }) => action === 'verifyPresence');
  const chosen =
    (change.rows.effect === 'narrowed' && leavesSome && !inRow && !move.wentAway) ||
    !!topic ||
    change.url.length > 0 ||
    change.state.length > 0;
  return kindOf(move) !== 'filter' ? !inRow : chosen && !(inRow && role === 'checkbox');
}

/** Sorting, paging and filtering. */
export const lists: Journey = (map) => {
  const moves = map.moves.filter(isAboutList);
  return Object.entries(MOST_OF_A_LIST).flatMap(([kind, most]) => {
    const ofKind = atMost(
      1,
      moves.filter((move) => kindOf(move) === kind),
      ({ from, label, change }) =>
        kind === 'paging' && /^\d+$/.test(label) ? from.screen : JSON.stringify(change.rows?.checks),
    );
    // One choice of each filter says more than three of the same.
    const telling = ofKind.filter(({ change }) => change.rows?.checks.some(({ action }) => action !== 'verifyAbsence'));
    const varied = [
      ...new Set([...atMost(1, telling, ({ from, topic }) => `${from.screen.page} ${topic}`), ...ofKind]),
    ];
    return atMost(most, varied, ({ from }) => from.screen).map((move) => {
      const { url, state, rows, appeared } = move.change;
      return planOf(move, map, titleOf(move), [...url, ...state, ...appeared, ...vital(rows?.checks ?? [])]);
    });
  });
};
