import type { Move } from '../../explore/app-map';
import { layersOf } from '../../plan/plan';
import { atMost, planOf, withArticle, type Journey } from './journey';

function titleOf({ from, to, inChrome, steps }: Move): string {
  const where = to.ofRecord ? `${withArticle(to.title.toLowerCase())} page` : to.title;
  const inNewTab = steps.flatMap(layersOf).some(({ action }) => action === 'switchToNewTab');
  return `opens ${where}${inNewTab ? ' in a new window' : ''} from ${inChrome ? 'the menu' : from.screen.title}`;
}

export const navigation: Journey = (map) => {
  const [home] = map.screens;
  const moves = map.moves.filter(
    ({ from, to, change }) =>
      to !== from.screen &&
      to.kind === 'page' &&
      from.screen.kind !== 'dialog' &&
      !change.rows &&
      change.heading.length + change.appeared.length > 0,
  );
  const byDirectness = moves.toSorted(
    (a, b) => a.from.screen.path.length + a.from.opening.length - b.from.screen.path.length - b.from.opening.length,
  );
  const plans = atMost(
    1,
    byDirectness,
    (move) => `${move.to.page} ${move.steps.at(-1)?.action === 'switchToNewTab'}`,
  ).map((move) => {
    const { url, heading, appeared } = move.change;
    return planOf(move, map, titleOf(move), [...url, ...heading, ...appeared]);
  });
  const start = home ? [{ title: `sees ${home.title} on arrival`, area: '', data: {}, steps: map.start }] : [];
  return [...start, ...plans].map((plan) => ({ ...plan, area: 'Navigation' }));
};
