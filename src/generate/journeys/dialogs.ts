import { soundsLikeAnAction } from '../../guard/meaning';
import { layersOf } from '../../plan/plan';
import { atMost, planOf, vital, type Journey } from './journey';

export const dialogs: Journey = (map) => {
  // Should the app stop asking one day, such a test would do the deed to existing data.
  const opening = map.moves.filter(
    ({ from, to, role, label }) =>
      to.kind === 'dialog' && to !== from.screen && role !== 'tab' && !soundsLikeAnAction(label),
  );
  const own = atMost(1, opening, ({ to }) => to).flatMap((move) => {
    const shown = [...move.change.heading, ...move.change.appeared];
    const title = `opens the ${move.to.title} dialog${move.close ? ' and closes it' : ''}`;
    return shown.length
      ? [planOf(move, map, title, [...vital(shown.slice(0, 1)), ...shown.slice(1), ...vital(move.close ?? [])])]
      : [];
  });

  const native = map.moves.flatMap((move) => {
    const dialog = move.steps
      .flatMap(layersOf)
      .find(({ action, options }) => action.endsWith('Dialog') && options?.message);
    if (!dialog || soundsLikeAnAction(move.label) || move.destructive) return [];
    const title =
      dialog.action === 'acceptDialog'
        ? `is told the result of "${move.label}"`
        : `is asked before "${move.label}", and declines`;
    return [planOf(move, map, title, [...move.change.messages, ...move.change.appeared])];
  });
  return [...own, ...native];
};
