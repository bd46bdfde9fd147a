import type { Move } from '../../explore/app-map';
import { layersOf, type Step } from '../../plan/plan';
import { atMost, planOf, vital, type Journey } from './journey';

const MOST_OF_A_SCREEN = 6;

function effectsOf({ change, destructive }: Move): Step[] {
  const shown = [...change.messages, ...change.heading, ...change.appeared];
  return [...(shown.length ? shown.slice(0, 2) : change.vanished), ...(destructive ? (change.rows?.checks ?? []) : [])];
}

function titleOf({ label, topic, role, steps, change, remembered }: Move): string {
  const action = layersOf(steps[0] ?? { action: '' }).at(-1)?.action;
  const [attribute, value] = change.state[0]?.args ?? [];
  const kept = remembered?.length ? ', which lasts after a reload' : '';
  if (role === 'hover') return `hovers over "${label}" to see more`;
  if (action === 'selectDropdown' || role === 'radio' || role === 'option')
    return `chooses "${label}"${topic ? ` for ${topic}` : ''}${kept}`;
  if (attribute === 'aria-expanded') return `${value === 'true' ? 'expands' : 'collapses'} "${label}"`;
  if (attribute === 'checked' || attribute === 'unchecked' || attribute === 'aria-pressed') {
    return `turns "${label}" ${attribute === 'checked' || value === 'true' ? 'on' : 'off'}${kept}`;
  }
  const effect =
    kept ||
    (change.messages.length + change.appeared.length + change.heading.length
      ? ' and sees what it shows'
      : change.vanished.length + (change.rows?.checks.length ?? 0)
        ? ' and sees what it hides'
        : '');
  return `presses "${label}"${effect}`;
}

/** Switches, menus, disclosures and other controls that change the screen they are on. */
export const toggles: Journey = (map) => {
  const moves = map.moves.filter((move) => {
    const { from, to, change, role, label, inRow, destructive, remembered, steps } = move;
    const asks = steps.flatMap(layersOf).some(({ action }) => action.endsWith('Dialog'));
    if (to !== from.screen || role === 'tab' || !label || asks || (change.rows && !destructive)) return false;
    // Ticking a row only selects it, or else changes a record that is not the test's own.
    if (role === 'checkbox' && (inRow || /select|toggle all|mark all/i.test(label))) return false;
    const byAttribute = change.state.some(
      ({ action, target }) => action === 'verifyAttribute' || target?.name === 'document',
    );
    return effectsOf(move).length > 0 || !!remembered?.length || byAttribute;
  });
  const distinct = atMost(1, moves, (move) => titleOf(move));
  const strongest = distinct.toSorted((a, b) => Number(b.change.state.length > 0) - Number(a.change.state.length > 0));
  return atMost(MOST_OF_A_SCREEN, strongest, ({ from }) => from.screen).map((move) => {
    const kept = move.remembered?.length ? [{ action: 'refresh' }, ...vital(move.remembered)] : [];
    const effects = effectsOf(move);
    return planOf(move, map, titleOf(move), [
      ...move.change.state,
      ...vital(effects.slice(0, 1)),
      ...effects.slice(1),
      ...kept,
    ]);
  });
};
