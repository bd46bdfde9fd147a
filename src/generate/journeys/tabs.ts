import { pathTo } from '../../explore/app-map';
import { atMost, pageOf, planOf, type Journey } from './journey';

const MOST_OF_A_PAGE = 8;

export const tabs: Journey = (map) => {
  const moves = map.moves.filter(
    ({ role, label, change }) =>
      role === 'tab' && label && change.state.length + change.appeared.length + change.heading.length > 0,
  );
  const direct = moves.toSorted((a, b) => pathTo(a.from).length - pathTo(b.from).length);
  const distinct = atMost(1, direct, ({ to, label }) => `${to.page} ${label}`);
  return atMost(MOST_OF_A_PAGE, distinct, ({ from }) => pageOf(from.screen)).map((move) => {
    const { url, state, heading, appeared, rows, vanished } = move.change;
    const content = [...heading, ...appeared, ...(rows?.checks ?? [])];
    return planOf(move, map, `switches to the ${move.label} tab`, [
      ...state,
      ...url,
      ...(content.length ? content : vanished),
    ]);
  });
};
