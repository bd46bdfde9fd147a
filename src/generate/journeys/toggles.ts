import { wordsUpTo } from '../../element/names';
import type { Move } from '../../explore/app-map';
import { soundsLikeSorting } from '../../explore/controls';
import { soundsLikeEditing } from '../../guard/meaning';
import { layersOf, type Step } from '../../plan/plan';
import { atMost, isCode, planOf, vital, type Journey } from './journey';
import { isAboutList } from './lists';

const MOST_OF_A_SCREEN = 5;
/** Of the sections of one accordion, or the switches of one panel. */
const MOST_ALIKE = 2;
const LONGEST_QUOTE = 40;

function effectsOf({ change, wentAway, destructive }: Move): Step[] {
  const shown = [...change.messages, ...change.heading, ...change.appeared];
  if (shown.length) return shown.slice(0, 2);
  // When a menu closes its entries vanish, whatever the one that was chosen did.
  return wentAway && !destructive ? [] : [...(change.rows?.checks ?? []), ...change.vanished];
}

/** The start of the text that an assertion is about. */
function quoteOf({ args, row, target }: Step): string {
  const text = args?.[0] ?? row ?? target?.selector.text;
  const words = typeof text === 'string' ? text.replaceAll('"', '') : '';
  return `"${words.length > LONGEST_QUOTE ? `${wordsUpTo(words, LONGEST_QUOTE)}…` : words}"`;
}

function verbOf({ label, topic, role, steps, change }: Move): string {
  const action = layersOf(steps[0] ?? { action: '' }).at(-1)?.action;
  const [state, value] = change.state[0]?.args ?? [];
  if (role === 'hover') return `hovers over "${label}"`;
  if (role === 'menu' || (role === 'combobox' && action === 'click'))
    return /menu/i.test(label) ? `opens "${label}"` : `opens the "${label}" menu`;
  if (action === 'selectDropdown' || role === 'radio' || role === 'option')
    return `chooses "${label}"${topic ? ` for ${topic}` : ''}`;
  if (state === 'aria-expanded' || role === 'disclosure')
    return `${value === 'false' || (!value && !change.appeared.length) ? 'collapses' : 'expands'} "${label}"`;
  if (state === 'checked' || state === 'unchecked' || state === 'aria-pressed') {
    return `turns "${label}" ${state === 'checked' || value === 'true' ? 'on' : 'off'}`;
  }
  return `presses "${label}"`;
}

function titleOf(move: Move): string {
  const verb = verbOf(move);
  if (move.remembered?.length) return `${verb}, which lasts after a reload`;
  const effects = effectsOf(move);
  const effect = effects.find(({ action }) => action === 'verifyAbsence') ?? effects[0];
  if (!effect || !/^(presses|hovers)/.test(verb)) return verb;
  return `${verb} and ${effect.action === 'verifyAbsence' ? 'no longer sees' : 'sees'} ${quoteOf(effect)}`;
}

function isToggle(move: Move): boolean {
  const { from, to, change, role, label, inRow, remembered, steps } = move;
  const asks = steps.flatMap(layersOf).some(({ action }) => action.endsWith('Dialog'));
  const stays =
    to === from.screen ||
    (to.kind === 'page' && from.screen.kind !== 'dialog' && !change.url.length && !change.heading.length);
  if (
    !stays ||
    role === 'tab' ||
    !label ||
    asks ||
    isAboutList(move) ||
    (change.url.length && (to.record || !change.state.length))
  )
    return false;
  if ((move.destructive && change.url.length) || isCode(label)) return false;
  if (inRow && soundsLikeEditing(label)) return false;
  // A control that sorts is proved by an order, and not by whatever else it changes.
  if (soundsLikeSorting(label) && !/^(menu|combobox)$/.test(role)) return false;
  // Ticking a row only selects it, or else changes a record that is not the test's own.
  if (role === 'checkbox' && (inRow || /select|toggle all|mark all/i.test(label))) return false;
  return (
    effectsOf(move).length > 0 || !!remembered?.length || change.state.some(({ args }) => args?.[0] === 'aria-pressed')
  );
}

/** Switches, menus, disclosures and other controls that change the screen they are on. */
export const toggles: Journey = (map) => {
  const distinct = atMost(1, atMost(1, map.moves.filter(isToggle), verbOf), (move) =>
    JSON.stringify([effectsOf(move), move.remembered, move.change.state]),
  );
  const strongest = distinct.toSorted((a, b) => b.change.state.length - a.change.state.length);
  const varied = atMost(MOST_ALIKE, strongest, (move) => `${move.from.screen.page} ${move.group}`);
  return atMost(MOST_OF_A_SCREEN, varied, ({ from }) => from.screen).map((move) => {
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
