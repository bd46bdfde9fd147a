import type { Move } from '../../explore/app-map';
import { soundsLikeEditing } from '../../guard/meaning';
import { layersOf } from '../../plan/plan';
import { atMost, planOf, vital, withArticle, type Journey } from './journey';

/** Every entry of the menu gets a test, and this many of the other links of a screen. */
const MOST_OF_A_SCREEN = 15;

function titleOf({ from, to, label, inChrome, steps }: Move): string {
  const record = from.screen.record && withArticle(from.screen.record);
  if (record && to.record === from.screen.record) return `opens "${label}" of ${record}`;
  const inNewTab = steps.flatMap(layersOf).some(({ action }) => action === 'switchToNewTab');
  const purpose = to.record && soundsLikeEditing(label) ? ' for editing' : '';
  const where = `${to.record ? withArticle(to.record) + purpose : to.title}${inNewTab ? ' in a new window' : ''}`;
  return `opens ${where} from ${inChrome ? 'the menu' : (record ?? from.screen.title)}`;
}

export const navigation: Journey = (map) => {
  const [home] = map.screens;
  const moves = map.moves.filter(
    ({ from, to, role, change }) =>
      role !== 'tab' &&
      to !== from.screen &&
      to.kind === 'page' &&
      from.screen.kind !== 'dialog' &&
      (change.heading.length > 0 || (change.url.length > 0 && change.appeared.length > 0)),
  );
  const byDirectness = moves.toSorted(
    (a, b) => a.from.screen.path.length + a.from.opening.length - b.from.screen.path.length - b.from.opening.length,
  );
  const distinct = atMost(
    1,
    byDirectness,
    (move) => `${move.to.page} ${move.steps.at(-1)?.action === 'switchToNewTab'}`,
  );
  const plans = atMost(MOST_OF_A_SCREEN, distinct, (move) => (move.inChrome ? move : move.from.screen)).map((move) => {
    const { url, heading, appeared, rows } = move.change;
    const shown = [...heading, ...appeared, ...(rows?.checks ?? [])];
    return planOf(move, map, titleOf(move), [...url, ...vital(shown.slice(0, 1)), ...shown.slice(1)]);
  });
  const start = home ? [{ title: `sees ${home.title} on arrival`, area: '', data: {}, steps: map.start }] : [];
  return [...start, ...plans].map((plan) => ({ ...plan, area: 'Navigation' }));
};
