import { isGeneratedName } from '../generated';
import type { List, PageElement, Ref, Region, ScanOptions, State, View } from '../view';
import { tidy } from '../words';
import { fieldOf, formElementOf, formOf, isField } from './fields';
import { hoverTargets } from './hover';
import { listensFor } from './listeners';
import { isDialog, messageKind, nameOf, regionOf, roleOf } from './roles';
import { loneRowAround, rowsAmong, signatureOf } from './rows';
import {
  ancestorsOf,
  attribute,
  childNodesOf,
  childrenOf,
  holds,
  isVisible,
  meaningfulClasses,
  parentOf,
  refOf,
  textOf,
} from './tree';

const CONTROL_ROLES = new Set(
  'link button tab menuitem menuitemcheckbox menuitemradio checkbox radio switch option treeitem combobox'.split(' '),
);
const STATES: State[] = ['checked', 'selected', 'expanded', 'pressed', 'current'];
const NOT_CONTENT = 'script, style, template, noscript, head, svg *, option, datalist';
const LONGEST_TEXT = 300;
/** More rows of one list say nothing new about the screen. */
const MOST_ROWS = 200;

/** What an element inherits from those around it. */
interface Place {
  region: Region;
  dialog?: Ref;
  message?: PageElement['message'];
  rows: Element[];
  pointer: boolean;
  inControl: boolean;
  inText: boolean;
  transparent: boolean;
}

interface Found {
  element: Element;
  described: PageElement;
  rows: Element[];
}

class Scan {
  readonly found: Found[] = [];
  readonly lists: { rows: Element[]; place: Place }[] = [];
  readonly dialogs: Element[] = [];
  readonly hovers: Element[] = hoverTargets(document);

  constructor(private readonly knownLists: Set<string>) {}

  visit(element: Element, around: Place): void {
    const style = getComputedStyle(element);
    const role = roleOf(element);
    const visible = isVisible(element) && !isOffScreen(element);
    const place: Place = {
      ...around,
      region: regionOf(element, role) ?? around.region,
      pointer: style.cursor === 'pointer',
      transparent: around.transparent || style.opacity === '0',
    };
    const message = messageKind(element, role);
    if (message && !around.rows.length) {
      place.message = {
        ref: around.message?.ref ?? refOf(element),
        error: message === 'error' || !!around.message?.error,
      };
    } else if (message && around.rows.at(-1) === element) {
      place.message = { ref: refOf(element), error: message === 'error' };
    }
    if (visible && !place.transparent && isDialog(element, role, style)) {
      this.dialogs.push(element);
      Object.assign(place, { dialog: refOf(element), region: '', rows: [] });
    }
    if (element.shadowRoot) this.hovers.push(...hoverTargets(element.shadowRoot));
    const kind = visible ? kindOf(element, role, style, around) : undefined;
    if (kind && (kind === 'control' || kind === 'field' || !place.transparent)) {
      this.found.push({ element, described: describe(element, kind, role, style, place), rows: place.rows });
      place.inControl ||= kind === 'control' && !holdsBlocks(element);
      place.inText ||= !holdsBlocks(element);
    }
    if (visible && listensFor(element, 'hover') && element.querySelector('a, button') !== null)
      this.hovers.push(element);
    if (!isField(element)) this.visitChildren(element, place);
  }

  private visitChildren(element: Element, place: Place): void {
    const children = childrenOf(element).filter(isRendered);
    const rows = place.inText || place.message ? [] : rowsAmong(children, this.knownLists);
    if (rows.length) this.lists.push({ rows: rows.slice(0, MOST_ROWS), place });
    const rowIndex = new Map(rows.map((row, index) => [row, index]));
    for (const child of children) {
      const index = rowIndex.get(child);
      if (index === undefined) this.visit(child, place);
      else if (index < MOST_ROWS) this.visit(child, { ...place, rows: [...place.rows, child] });
    }
  }
}

function isRendered(element: Element): boolean {
  if (element.matches(NOT_CONTENT)) return false;
  return element.checkVisibility() || getComputedStyle(element).display === 'contents';
}

/** Skip links and text for screen readers are parked outside the page or shrunk to a dot. */
function isOffScreen(element: Element): boolean {
  const { right, bottom, width, height, top } = element.getBoundingClientRect();
  if (width <= 1 && height <= 1) return true;
  return (
    right + scrollX <= 0 || (bottom + scrollY <= 0 && (top < -900 || getComputedStyle(element).position !== 'static'))
  );
}

function holdsBlocks(element: Element): boolean {
  return childrenOf(element).some((child) => {
    const { display } = getComputedStyle(child);
    return !display.startsWith('inline') && display !== 'none' && textOf(child) !== '';
  });
}

function ownText(element: Element): string {
  return tidy(
    childNodesOf(element)
      .map((node) => (node instanceof Text ? node.data : ' '))
      .join(''),
  );
}

function kindOf(
  element: Element,
  role: string,
  style: CSSStyleDeclaration,
  around: Place,
): PageElement['kind'] | undefined {
  if (isField(element)) return 'field';
  if (CONTROL_ROLES.has(role) || element.matches('summary')) return 'control';
  if (!around.inControl && isClickable(element, style, around)) return 'control';
  if (role === 'heading') return 'heading';
  return !around.inText && ownText(element) ? 'text' : undefined;
}

function isClickable(element: Element, style: CSSStyleDeclaration, around: Place): boolean {
  if (
    element instanceof HTMLLabelElement &&
    element.control &&
    isVisible(element.control) &&
    !isOffScreen(element.control)
  ) {
    return false;
  }
  const pointer = style.cursor === 'pointer' && !around.pointer;
  if (!pointer && !listensFor(element, 'click')) return false;
  // Around other controls, a listener is most often the delegate of theirs.
  const wraps = element.querySelector('a[href], button, input, select, textarea, [role=button], [role=tab]') !== null;
  if (wraps) return pointer && element.matches('tr, li, [role=row]');
  return (
    pointer ||
    (!element.shadowRoot && element.querySelectorAll('*').length < 8 && !element.matches('body, html, label'))
  );
}

function isCovered(element: Element): boolean {
  const { left, top, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
  const root = element.getRootNode() as Document | ShadowRoot;
  const hit = root.elementFromPoint(left + width / 2, top + height / 2);
  if (!hit || holds(element, hit) || holds(hit, element)) return false;
  // What is scrolled out of its pane lies under something else until it is scrolled back.
  return !ancestorsOf(element).some(
    (at) => at.scrollHeight > at.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(at).overflowY),
  );
}

function statesOf(element: Element): PageElement['states'] {
  const states: PageElement['states'] = {};
  for (const state of STATES) states[state] = element.getAttribute(`aria-${state}`) ?? undefined;
  if (element.matches('input[type=checkbox], input[type=radio]'))
    states.checked = String((element as HTMLInputElement).checked);
  return states;
}

function hintOf(element: Element): string {
  const parts = [element, ...[...element.querySelectorAll('i, svg, use, img, span, mat-icon')].slice(0, 3)];
  const names = ['title', 'alt', 'data-testid', 'data-action', 'data-method', 'data-icon', 'name'];
  const ids = parts.map((part) => part.id).filter((id) => !isGeneratedName(id));
  const values = parts.flatMap((part) => names.map((name) => attribute(part, name)));
  return [...values, ...ids, ...parts.toReversed().flatMap(meaningfulClasses)].filter(Boolean).join(' ').slice(0, 300);
}

function describe(
  element: Element,
  kind: PageElement['kind'],
  role: string,
  style: CSSStyleDeclaration,
  place: Place,
): PageElement {
  const acts = kind === 'control' || kind === 'field';
  const whole = kind !== 'text' || !holdsBlocks(element);
  const text = kind === 'field' ? '' : (whole ? textOf(element) : ownText(element)).slice(0, LONGEST_TEXT);
  const name = acts ? (tidy(role || kind === 'field' ? nameOf(element) : '') || text).slice(0, LONGEST_TEXT) : text;
  const described: PageElement = {
    ref: refOf(element),
    kind,
    tag: element.localName,
    role,
    name,
    text,
    hint: acts ? hintOf(element) : `${element.id} ${attribute(element, 'class')}`.slice(0, 100),
    classes: [...element.classList],
    region: place.region,
    fontSize: parseFloat(style.fontSize),
    states: acts ? statesOf(element) : {},
    group: '',
    dialog: place.dialog,
    message: place.message,
    level: role === 'heading' ? Number(element.getAttribute('aria-level') ?? element.localName[1]) || 2 : undefined,
    column: element.closest<HTMLTableCellElement>('td, th')?.cellIndex,
    inCode: element.closest('code, pre, kbd, samp') ? true : undefined,
  };
  if (!acts) return described;
  return {
    ...described,
    href: element instanceof HTMLAnchorElement && element.hasAttribute('href') ? element.href : undefined,
    disabled: element.matches(':disabled, [aria-disabled=true], .disabled') || style.pointerEvents === 'none',
    covered: isCovered(element),
    opensMenu: /true|menu|listbox/.test(attribute(element, 'aria-haspopup')),
    submits: element.matches(
      'form button:not([type=button], [type=reset]), button[form], input[type=submit], input[type=image]',
    ),
    inColumnHeader: element.closest('thead, [role=columnheader]') !== null,
    field: kind === 'field' ? fieldOf(element, name) : undefined,
  };
}

/** The way from a row down to one of its parts. */
function slotIn(row: Element, element: Element): string {
  const ancestors = ancestorsOf(element);
  const way = element === row ? [] : [element, ...ancestors.slice(0, Math.max(0, ancestors.indexOf(row)))];
  return way.map((at) => `${at.localName}${[...(at.parentNode?.children ?? [])].indexOf(at)}`).join('<');
}

/** Decides which of the nested rows each element belongs to, and returns the lists that are left. */
function assignRows(scan: Scan, rowText: RegExp): List[] {
  const parts = new Map<Element, number>();
  for (const { rows } of scan.found) for (const row of rows) parts.set(row, (parts.get(row) ?? 0) + 1);
  const isRich = (row: Element): boolean => (parts.get(row) ?? 0) > 1 || row.matches('tr, [role=row]');

  for (const { element, described, rows } of scan.found) {
    const lone = !rows.length && !described.message && rowText.test(described.text) && loneRowAround(element);
    if (!lone) continue;
    scan.lists.push({ rows: [lone], place: { ...TOP, region: described.region, dialog: described.dialog } });
    for (const other of scan.found) if (holds(lone, other.element)) other.rows = [lone];
    parts.set(lone, 2);
  }

  const listOf = new Map(scan.lists.flatMap((list, index) => list.rows.map((row) => [row, index] as const)));
  const used = new Set<Element>();
  for (const { element, described, rows } of scan.found) {
    // Tags or buttons that repeat inside a card are parts of the card.
    const row = rows.findLast((at) => isRich(at) && textOf(at).length > 0) ?? rows[0];
    const parent = parentOf(element);
    described.group = row
      ? `${listOf.get(row)}:${slotIn(row, element)}`
      : `${described.inColumnHeader ? 'columns' : parent && refOf(parent).split('-')[1]}:${element.localName}`;
    if (row) used.add(row);
    described.row = row && refOf(row);
  }
  return scan.lists.flatMap(({ rows, place }) => {
    const kept = rows.filter((row) => used.has(row));
    if (!kept[0]) return [];
    const simple = !kept.some(isRich);
    const texts = kept.map((row) => ({
      ref: refOf(row),
      text: textOf(row).slice(0, 2 * LONGEST_TEXT),
      classes: [...row.classList],
    }));
    return [{ signature: signatureOf(kept[0]), region: place.region, dialog: place.dialog, simple, rows: texts }];
  });
}

function assignForms(found: Found[]): Element[] {
  const forms = new Set<Element>();
  for (const { element, described } of found) {
    if (described.kind !== 'field') continue;
    const form = formElementOf(element);
    forms.add(form);
    described.form = refOf(form);
  }
  for (const { element, described } of found) {
    if (described.kind !== 'control') continue;
    const form = (element as HTMLButtonElement).form ?? ancestorsOf(element).find((at) => forms.has(at));
    described.form = form && forms.has(form) ? refOf(form) : undefined;
  }
  return [...forms];
}

function firstElementsIn({ hovers, found }: Scan): Ref[] {
  const waiting = new Set(hovers);
  if (!waiting.size) return [];
  const isFirst = (element: Element): boolean =>
    [element, ...ancestorsOf(element)].filter((at) => waiting.delete(at)).length > 0;
  return found.filter(({ element }) => isFirst(element)).map(({ described }) => described.ref);
}

function storageDigest(): string {
  try {
    const text = JSON.stringify([
      Object.entries(localStorage).sort(),
      Object.entries(sessionStorage).sort(),
      document.cookie,
    ]);
    let hash = 0;
    for (let index = 0; index < text.length; index++) hash = (hash * 31 + text.charCodeAt(index)) | 0;
    return String(hash);
  } catch {
    return ''; // Sandboxed frames have no storage.
  }
}

function themeOf(): View['theme'] {
  for (const root of document.querySelectorAll('html, body')) {
    const css = root.localName;
    const named = [...root.attributes].find(({ name }) => /^data-.*(theme|mode|scheme)$/.test(name));
    if (named) return { css, attribute: named.name, value: named.value };
    const value = [...root.classList].find((name) => /\bdark\b/.test(name));
    if (value) return { css, attribute: 'class', value };
  }
  return undefined;
}

const TOP: Place = { region: '', rows: [], pointer: false, inControl: false, inText: false, transparent: false };

export function scanPage(options: ScanOptions): View {
  const scan = new Scan(new Set(options.knownLists));
  if (document.body) scan.visit(document.body, TOP);
  const lists = assignRows(scan, new RegExp(options.rowText, 'i'));
  const forms = assignForms(scan.found);
  return {
    url: location.href,
    title: tidy(document.title),
    elements: scan.found.map(({ described }) => described),
    lists,
    forms: forms.map(formOf),
    dialogs: scan.dialogs.map((dialog) => ({ ref: refOf(dialog), name: tidy(roleOf(dialog) ? nameOf(dialog) : '') })),
    hovers: firstElementsIn(scan),
    theme: themeOf(),
    storage: storageDigest(),
  };
}
