import type { PageElement, Ref, Region } from '../view';
import { describe } from './describe';
import { isField, isPicker } from './fields';
import { hoverTargets } from './hover';
import { listensFor } from './listeners';
import { fillsWindow, isDialog, messageKind, regionOf, roleOf } from './roles';
import { rowsAmong } from './rows';
import { holdsBlocks, startsText } from './text';
import { childrenOf, isOffScreen, isVisible, refOf } from './tree';

const CONTROL_ROLES = new Set(
  'link button tab menuitem menuitemcheckbox menuitemradio checkbox radio switch option treeitem combobox'.split(' '),
);
const CONTROLS = 'a[href], button, input, select, textarea, [role=button], [role=tab]';
const NOT_CONTENT = 'script, style, template, noscript, head, svg *, option, datalist, [role=tooltip]';
/** More rows of one list say nothing new about the screen. */
const MOST_ROWS = 200;
/** A click listener on something larger than this is the delegate of what it holds. */
const MOST_PARTS_OF_A_CONTROL = 8;

/** What an element inherits from those around it. */
export interface Surroundings {
  region: Region;
  dialog?: Ref;
  message?: PageElement['message'];
  rows: Element[];
  control?: Element;
  pointer: boolean;
  inText: boolean;
  transparent: boolean;
}

export interface Found {
  element: Element;
  described: PageElement;
  around: Surroundings;
}

/** One pass over what is rendered. */
export class Walk {
  readonly found: Found[] = [];
  readonly lists: { rows: Element[]; around: Surroundings }[] = [];
  readonly dialogs: Element[] = [];
  readonly hovers: Element[] = hoverTargets(document);

  constructor(private readonly knownLists: Set<string>) {
    const top: Surroundings = { region: '', rows: [], pointer: false, inText: false, transparent: false };
    // A frame that is still loading has no body yet.
    for (const body of document.querySelectorAll('body')) this.visit(body, top);
  }

  private visit(element: Element, around: Surroundings): void {
    const style = getComputedStyle(element);
    const role = roleOf(element);
    if (style.position === 'absolute' && style.overflow === 'hidden' && isOffScreen(element) && !isField(element))
      return;
    // A closed drawer or dialog may be hidden by nothing but its opacity.
    if (style.opacity === '0' && (style.position === 'fixed' || role === 'dialog')) return;
    // A styled select keeps the real one, shrunk to a dot, and follows it.
    const visible = isVisible(element) && (!isOffScreen(element) || element.matches('select'));
    const here: Surroundings = {
      ...around,
      region: regionOf(element, role, around.region),
      message: messageAt(element, role, around),
      pointer: style.cursor === 'pointer',
      transparent: around.transparent || style.opacity === '0',
    };
    if (visible && !here.transparent && isDialog(element, role, style)) {
      this.dialogs.push(element);
      Object.assign(here, { dialog: refOf(element), region: '', rows: [], message: undefined });
    }
    if (element.shadowRoot) this.hovers.push(...hoverTargets(element.shadowRoot));
    if (visible && listensFor(element, 'hover') && element.querySelector(CONTROLS)) this.hovers.push(element);

    const kind = visible ? kindOf(element, role, style, around) : undefined;
    // Playwright can act on what is transparent, as the real inputs under styled checkboxes are.
    if (kind && (kind === 'control' || kind === 'field' || !here.transparent)) {
      if (kind === 'control' || isPicker(element)) here.control = element;
      this.found.push({ element, described: describe(element, kind, role, style, here), around: here });
      here.inText ||= !holdsBlocks(element);
    }
    if (!isField(element)) this.visitChildren(element, here);
  }

  private visitChildren(element: Element, here: Surroundings): void {
    const children = childrenOf(element).filter(isRendered);
    const rows = here.inText || here.message || here.control ? [] : rowsAmong(children, this.knownLists);
    if (rows.length) this.lists.push({ rows: rows.slice(0, MOST_ROWS), around: here });
    const rowIndex = new Map(rows.map((row, index) => [row, index]));
    for (const child of children) {
      const index = rowIndex.get(child);
      if (index === undefined) this.visit(child, here);
      else if (index < MOST_ROWS) this.visit(child, { ...here, rows: [...here.rows, child] });
    }
  }
}

function isRendered(element: Element): boolean {
  if (element.matches(NOT_CONTENT)) return false;
  return element.checkVisibility() || getComputedStyle(element).display === 'contents';
}

/** Inside a row, classes such as `success` mark a status of the record. A whole row of that class is a message. */
function messageAt(element: Element, role: string, { rows, message }: Surroundings): Surroundings['message'] {
  const kind =
    !rows.length || (rows.at(-1) === element && !element.matches('tr')) || role === 'alert'
      ? messageKind(element, role)
      : undefined;
  return kind ? { ref: message?.ref ?? refOf(element), error: kind === 'error' || !!message?.error } : message;
}

function kindOf(
  element: Element,
  role: string,
  style: CSSStyleDeclaration,
  around: Surroundings,
): PageElement['kind'] | undefined {
  if (isField(element) || isPicker(element)) return 'field';
  if (CONTROL_ROLES.has(role) || element.matches('summary')) return 'control';
  if (!around.control && isClickable(element, style.cursor === 'pointer' && !around.pointer)) return 'control';
  if (role === 'heading') return 'heading';
  return !around.inText && startsText(element, around.rows.length > 0) ? 'text' : undefined;
}

function isClickable(element: Element, hasPointer: boolean): boolean {
  if (!hasPointer && !listensFor(element, 'click')) return false;
  const labelled = element instanceof HTMLLabelElement ? element.control : null;
  if (labelled && isVisible(labelled) && !isOffScreen(labelled)) return false;
  if (fillsWindow(element) || (element.matches('h1, h2, h3, h4, h5, h6') && !hasPointer)) return false;
  if ([...element.querySelectorAll(CONTROLS)].some(isVisible))
    return hasPointer && element.matches('tr, li, [role=row]');
  return (
    hasPointer ||
    element.hasAttribute('aria-haspopup') ||
    (!element.shadowRoot && element.querySelectorAll('*').length < MOST_PARTS_OF_A_CONTROL)
  );
}
