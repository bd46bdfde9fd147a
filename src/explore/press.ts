import { isChrome, rowOf } from '../element/look';
import { labelOf } from '../element/names';
import { routeOf } from '../element/route';
import type { PageElement, View } from '../element/view';

import { viewingKey } from '../guard/policy';
import type { Aim, Step } from '../plan/plan';
import { aimAt, mustAimAt, nounIn, rowsTarget, targetFor } from './aim';
import { pathTo, type Move, type Place, type Screen } from './app-map';
import { checkState, checkTheme, describeChange } from './change';
import { calledIn, controlsIn, keyOf, newControls, soundsLikeClosing, soundsLikeSorting, topicOf } from './controls';
import { Declined, unlessDeclined } from './declined';
import { fieldKey, formsIn } from './forms';
import { listsOf } from './lists';
import type { Screens } from './screens';
import type { Visitor } from './visitor';

/** A control of a place, in a form that finds it again after a reload. */
export interface Trial {
  place: Place;
  key: string;
  /** Its index among the controls with that key. */
  twin: number;
  destructive: boolean;
  option?: string;
  hover?: boolean;
}

export interface Pressing {
  move: Move;
  isNewScreen: boolean;
  /** The page after the action, and the controls that the action brought. */
  view: View;
  revealed: PageElement[];
}

function stepFor(element: PageElement, aim: Aim, { destructive, option, hover }: Trial): Step {
  const intent = destructive ? 'sealed' : undefined;
  if (hover) return { action: 'hover', ...aim };
  if (option) return { action: 'selectDropdown', ...aim, args: [{ label: option }], intent };
  return {
    action:
      !element.field || element.field.type === 'picker'
        ? 'click'
        : element.states.checked === 'true'
          ? 'uncheck'
          : 'check',
    ...aim,
    intent,
  };
}

function looksSame(before: View, after: View): boolean {
  const digest = ({ elements }: View): string => elements.flatMap(({ text, row }) => (row ? text : [])).join();
  return digest(before) === digest(after);
}

export function closerIn(view: View): PageElement | undefined {
  const buttons = controlsIn(view).filter((at) => at.kind === 'control' && !at.disabled && !at.covered);
  return (
    buttons.findLast((at) => soundsLikeClosing(at.name)) ??
    buttons.find((at) => soundsLikeClosing(labelOf(at), at.hint))
  );
}

async function closeDialog(visitor: Visitor, screen: Screen): Promise<Step[] | undefined> {
  const open = visitor.view.dialogs;
  const target = await targetFor(
    visitor,
    [open.at(-1)?.ref ?? ''],
    { page: screen.page, name: 'dialog' },
    { purpose: 'read' },
  );
  const closer = closerIn(visitor.view);
  const aim = closer && (await aimAt(visitor, closer, screen));
  const { step } = await visitor.perform(aim ? { action: 'click', ...aim } : { action: 'pressKey', args: ['Escape'] });
  return target && visitor.view.dialogs.length < open.length ? [step, { action: 'verifyAbsence', target }] : undefined;
}

async function checkRemembered(visitor: Visitor, before: View, element: PageElement, aim: Aim): Promise<Step[]> {
  await visitor.perform({ action: 'refresh' });
  const again = visitor.view.elements.find((at) => keyOf(at) === keyOf(element));
  return [...(again && !again.href ? checkState(element, again, aim) : []), ...checkTheme(before, visitor.view)];
}

async function act(
  visitor: Visitor,
  trial: Trial,
  element: PageElement,
  aim: Aim,
): Promise<{ steps: Step[]; before: View }> {
  let before = visitor.view;
  const steps = [(await visitor.perform(stepFor(element, aim, trial))).step];
  const unchanged = looksSame(before, visitor.view);
  // A filter form waits for its button, and a column that is sorted already needs a second click to show any order.
  const form =
    unchanged && element.field && before.url === visitor.view.url
      ? formsIn(visitor.view).find((at) => at.fields.some(({ ref }) => ref === element.ref))
      : undefined;
  const again =
    unchanged && element.inColumnHeader && !element.field
      ? controlsIn(visitor.view).find((at) => at.inColumnHeader && at.name === element.name)
      : undefined;
  const next = form?.form.method === 'post' ? undefined : (form?.submit ?? again);
  const nextAim = next && (await aimAt(visitor, next, trial.place.screen));
  if (nextAim) {
    const first = before;
    const reloaded = first.url !== visitor.view.url;
    before = visitor.view;
    if (again && reloaded)
      steps.push({ action: 'verifyUrl', args: [visitor.view.url.slice(new URL(visitor.view.url).origin.length)] });
    steps.push((await visitor.perform({ action: 'click', ...nextAim })).step);
    if (!again) before = first;
  }
  return { steps, before };
}

/** A switch, or a control in a dialog that keeps its fields, changes the screen that it is on and makes no new one. */
function staysPut(before: View, after: View, { role, states, tag }: PageElement): boolean {
  const [was, is] = [before, after].map((view) => view.dialogs.at(-1)?.ref);
  if (role === 'tab' || was !== is || routeOf(before.url) !== routeOf(after.url)) return false;
  const fields = (view: View): string =>
    formsIn(view)
      .flatMap(({ typed }) => typed.map(fieldKey))
      .join();
  return (
    tag === 'summary' ||
    !!(states.checked ?? states.pressed ?? states.expanded) ||
    (!!is && fields(before) === fields(after))
  );
}

/** A long page may write the section that is in sight into its hash, and a click scrolls to its button. */
function onlyScrolled(before: View, after: View, { ref, role, inData }: PageElement): boolean {
  const [[page], [pageNow, hash = '']] = [before.url.split('#'), after.url.split('#')];
  const isThere = after.elements.some((at) => at.ref === ref);
  const sameLayer = before.dialogs.length === after.dialogs.length;
  return (
    role === 'button' &&
    !!inData &&
    isThere &&
    sameLayer &&
    before.url !== after.url &&
    page === pageNow &&
    /^[^!/]/.test(hash)
  );
}

async function pressOnce(visitor: Visitor, screens: Screens, trial: Trial): Promise<Pressing | undefined> {
  const { place } = trial;
  await visitor.begin();
  await visitor.follow(pathTo(place));
  const start = visitor.view;
  const twins = (trial.hover ? hoverables(start) : controlsIn(start)).filter((at) => keyOf(at) === trial.key);
  const element = twins[trial.twin] ?? twins[0];
  if (!element) return undefined;
  const aim = await mustAimAt(visitor, element, place.screen);
  const [mainList] = listsOf(start);
  if (mainList && !isChrome(mainList)) await rowsTarget(visitor, place.screen, mainList.signature);

  const { steps, before } = await act(visitor, trial, element, aim);
  const { view } = visitor;
  const within = rowOf(start, element);
  const rowText = element.inData && !isChrome(element) ? within?.row.text : undefined;
  const path = [...pathTo(place), ...steps];
  const rows = within && place.screen.lists.get(within.list.signature);
  const row = rowText === undefined ? undefined : { text: rowText, noun: rows && nounIn(rows) };
  const scrolled = onlyScrolled(start, view, element);
  const { screen: to, isNew } =
    trial.destructive || trial.hover || scrolled || staysPut(start, view, element)
      ? { screen: place.screen, isNew: false }
      : screens.recognise(view, { path, parent: place.screen, control: element, row });
  try {
    const sorts =
      !!element.inColumnHeader ||
      soundsLikeSorting(element.name, element.hint, element.field?.key, element.href && new URL(element.href).search);
    const change = await describeChange(visitor, before, place.screen, to, { element, aim, sorts });
    const move: Move = {
      from: place,
      to,
      label: trial.option ?? calledIn(start, element),
      topic: topicOf(element, start),
      group: element.row ? element.group : `${element.tag} ${element.hint}`,
      role: trial.hover
        ? 'hover'
        : element.tag === 'summary'
          ? 'disclosure'
          : element.opensMenu
            ? 'menu'
            : element.role,
      reloaded: !view.elements.some(({ ref }) => ref === start.elements[0]?.ref),
      wentAway: !view.elements.some((at) => at.ref === element.ref || keyOf(at) === keyOf(element)),
      inRow: rowText !== undefined,
      inChrome: isChrome(element),
      destructive: trial.destructive,
      steps,
      change: scrolled ? { ...change, url: [] } : change,
    };
    const opened = view.dialogs.length > start.dialogs.length;
    if (opened && trial.destructive) throw new Declined('it asks to confirm something destructive');
    if (opened) move.close = await unlessDeclined(closeDialog(visitor, to));
    else if (view.storage !== start.storage && change.state.length && !change.rows) {
      move.remembered = await unlessDeclined(checkRemembered(visitor, start, element, aim));
    }
    await visitor.finish();
    // Where the old controls are gone, as after a change of language, the new ones are the same under other names.
    const revealed = newControls(view, start).length > controlsIn(start).length / 2 ? [] : newControls(start, view);
    return { move, isNewScreen: isNew, view, revealed };
  } catch (error) {
    if (isNew) screens.forget(to);
    throw error;
  }
}

/** What shows more on hover, each as the first element in it. */
export function hoverables(view: View): PageElement[] {
  const refs = new Set(view.hovers);
  return view.elements.filter(({ ref }) => refs.has(ref));
}

/** Presses one control with writes held back, and describes what it did. */
export async function press(visitor: Visitor, screens: Screens, trial: Trial): Promise<Pressing | undefined> {
  try {
    return await pressOnce(visitor, screens, trial);
  } catch (error) {
    const held = error instanceof Declined ? error.held : [];
    if (
      !held.length ||
      trial.destructive ||
      held.some(({ request }) => request.type !== 'other' || request.method === 'GET')
    )
      throw error;
    // The page that the control leads to may send the same when it is merely loaded, and then it is no write of ours.
    const { url } = visitor.view;
    if (url === trial.place.screen.view.url) throw error;
    await visitor.begin();
    await unlessDeclined(visitor.perform({ action: 'navigateTo', args: [url] }));
    if (!held.every(({ request }) => visitor.shared.rules.viewing.has(viewingKey(request)))) throw error;
    return pressOnce(visitor, screens, trial);
  }
}
