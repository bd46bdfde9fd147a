import { isStateClass } from '../element/generated';
import { headline, isChrome } from '../element/look';
import { elementName } from '../element/names';
import { routeOf, urlPattern } from '../element/route';
import { stablePart } from '../element/stable-text';
import type { List, PageElement, Row, State, View } from '../element/view';
import type { Aim, Step } from '../plan/plan';
import { pageFor, rowsTarget } from './aim';
import type { Change, Screen } from './app-map';
import { keyOf } from './controls';
import { existingRows, firstAnchor, listIn, listsOf } from './lists';
import { checkRow, rowChange } from './row-changes';
import { checkMessages, checkText, checkTexts, mostTelling, newTexts } from './text-checks';
import type { Visitor } from './visitor';

const STATES: State[] = ['checked', 'selected', 'expanded', 'pressed', 'current'];

export function checkUrl(before: View | undefined, after: View): Step[] {
  const pattern = urlPattern(after.url);
  return before && urlPattern(before.url) === pattern ? [] : [{ action: 'verifyUrl', args: [pattern] }];
}

export async function checkHeading(visitor: Visitor, before: View | undefined, screen: Screen): Promise<Step[]> {
  const heading = headline(visitor.view);
  const earlier = before && headline(before);
  if (!heading || (earlier && stablePart(earlier.text) === stablePart(heading.text))) return [];
  return checkText(visitor, heading, screen, { name: 'heading', single: true });
}

function mainListOf(view: View): List | undefined {
  return listsOf(view).find((at) => !at.simple && !isChrome(at) && at.region !== 'complementary' && at.rows.length > 1);
}

/** What was on the page before an action, as the very same element, proves nothing about that action. */
function wasThere(before: View, shown: Row | PageElement | undefined): boolean {
  const earlier = [...before.elements, ...before.lists.flatMap(({ rows }) => rows)];
  return earlier.some(({ ref, text }) => ref === shown?.ref && text === shown.text);
}

/** An assertion that the screen's data has loaded: one of its rows, by name. */
export async function checkSomeRow(visitor: Visitor, screen: Screen, signature?: string): Promise<Step[]> {
  const list = signature ? listIn(visitor.view, signature) : mainListOf(visitor.view);
  const anchor = list && firstAnchor(visitor.view, existingRows(list), list.rows);
  const target = anchor && (await rowsTarget(visitor, screen, list.signature));
  return target ? [checkRow(target, anchor, true)] : [];
}

export function checkState(before: PageElement, after: PageElement, aim: Aim): Step[] {
  const state = STATES.find((name) => after.states[name] && after.states[name] !== before.states[name]);
  const value = state && after.states[state];
  if (state === 'checked' && value !== 'mixed')
    return [{ action: 'verifyState', ...aim, args: [value === 'true' ? 'checked' : 'unchecked'] }];
  if (state && value) return [{ action: 'verifyAttribute', ...aim, args: [`aria-${state}`, value] }];
  const gained = after.classes.find((name) => isStateClass(name) && !before.classes.includes(name));
  return gained ? [{ action: 'verifyClass', ...aim, args: [gained] }] : [];
}

export function checkTheme(before: View, { theme }: View): Step[] {
  if (!theme || theme.value === before.theme?.value) return [];
  const target = { selector: { css: theme.css }, name: 'document', page: 'Navigation' };
  return [
    theme.attribute === 'class'
      ? { action: 'verifyClass', target, args: [theme.value] }
      : { action: 'verifyAttribute', target, args: [theme.attribute, theme.value] },
  ];
}

function checkVanished(before: View, after: View, screen: Screen, own?: PageElement): Step[] {
  const shown = after.elements.map(({ text, field }) => `${text} ${field?.value}`).join('\n');
  const gone = mostTelling(newTexts(after, before)).find(
    ({ text, inFrame, hasMoreText }) =>
      !inFrame &&
      !hasMoreText &&
      text !== own?.text &&
      stablePart(text) === text &&
      text.length < 80 &&
      !shown.includes(text),
  );
  if (!gone) return [];
  const target = {
    selector: { text: gone.text, exact: true },
    list: true,
    name: elementName(gone.text, 'text'),
    page: pageFor(gone, screen),
  };
  return [{ action: 'verifyAbsence', target }];
}

export interface Pressed {
  element: PageElement;
  aim: Aim;
  sorts: boolean;
}

/** Compares the page with how it was before an action. */
export async function describeChange(
  visitor: Visitor,
  before: View,
  from: Screen,
  to: Screen,
  pressed?: Pressed,
): Promise<Change> {
  const { view } = visitor;
  const title = headline(view);
  const heading = wasThere(before, title) ? [] : await checkHeading(visitor, before, to);
  const sameRoute =
    routeOf(before.url) === routeOf(view.url) && to.kind !== 'dialog' && from.kind !== 'dialog' && !to.record;
  const stays = from === to || (sameRoute && !heading.length);
  const rows =
    stays && !(to.record && before.url !== view.url)
      ? await rowChange(visitor, before, from, { control: pressed?.element, sorts: pressed?.sorts })
      : undefined;
  const arrived = from !== to && to.kind === 'page' && !to.record && !wasThere(before, mainListOf(view)?.rows[0]);
  const someRow = arrived && !rows ? await checkSomeRow(visitor, to) : [];
  const unprompted = new Set(
    from.view.elements.filter(({ text }) => /\d/.test(text)).map(({ text }) => stablePart(text)),
  );
  const telling = mostTelling(
    newTexts(before, view).filter(
      (at) => at !== title && at.ref !== pressed?.element.ref && !unprompted.has(stablePart(at.text)),
    ),
  );
  const wanted = rows ? Number(!rows.checks.some(({ action }) => action !== 'verifyAbsence')) : heading.length ? 1 : 2;
  const same =
    pressed &&
    (view.elements.find(({ ref }) => ref === pressed.element.ref) ??
      view.elements.find((at) => keyOf(at) === keyOf(pressed.element)));
  return {
    url: checkUrl(before, view),
    heading,
    messages: await checkMessages(visitor, before, to),
    state: [
      ...(same && !view.dialogs.slice(before.dialogs.length).length
        ? checkState(pressed.element, same, pressed.aim)
        : []),
      ...checkTheme(before, view),
    ],
    appeared: someRow.length ? someRow : await checkTexts(visitor, telling, to, wanted),
    vanished: from === to && !rows ? checkVanished(before, view, from, pressed?.element) : [],
    rows,
  };
}
