import { inFront, isChrome, headline } from '../element/look';
import { labelOf } from '../element/names';
import { ANY_ID, routeOf, urlPattern } from '../element/route';
import { stablePart } from '../element/stable-text';
import type { PageElement, View } from '../element/view';
import type { Step } from '../plan/plan';
import type { Screen } from './app-map';
import { folderOf, nameScreen } from './screen-names';

/** How alike two shapes must be, from 0 to 1, to be one screen. */
const ALIKE = { onOneRoute: 0.45, underOneHash: 0.6, dialogs: 0.8, onTwoRoutes: 0.85 };

/** How a view was reached. */
export interface Arrival {
  path: Step[];
  parent?: Screen;
  control?: PageElement;
  /** The control lay in a row of data: that row's text, and what such rows are. */
  row?: { text: string; noun?: string };
  /** A name for the screen, where no control gave one. */
  title?: string;
}

interface Traits {
  route: string;
  shape: Set<string>;
  heading: string;
  headings: Set<string>;
  tabs: string;
  columns: string;
  dialog: boolean;
  fromRow: boolean;
}

/** The accessibility tree without its data: the controls, fields, heading levels and lists of the screen itself. */
function shapeOf(view: View): Set<string> {
  const own = inFront(view).filter((at) => !isChrome(at) && !at.inData && !at.inFrame && !at.message);
  const parts = own.flatMap((at) => {
    if (at.field) return `${at.field.type} ${at.field.key || stablePart(at.name)}`;
    if (at.inColumnHeader || (at.kind === 'control' && !at.href)) return `${at.role} ${stablePart(at.name)}`;
    return at.level ? `h${at.level}` : [];
  });
  const lists = view.dialogs.length ? [] : view.lists.filter((list) => !list.simple && !isChrome(list));
  return new Set([...parts, ...lists.map((list) => list.signature)]);
}

function sharedParts(a: Set<string>, b: Set<string>): number {
  return [...a].filter((part) => b.has(part)).length;
}

function likeness(a: Set<string>, b: Set<string>): number {
  return a.size + b.size ? sharedParts(a, b) / (a.size + b.size - sharedParts(a, b)) : 1;
}

/** A list that a filter has emptied loses its header and its pager, and is still the same screen. */
function overlap(a: Set<string>, b: Set<string>): number {
  return sharedParts(a, b) / Math.max(1, Math.min(a.size, b.size));
}

export function isSelectedTab({ role, states, classes }: PageElement): boolean {
  return role === 'tab' && (states.selected ? states.selected === 'true' : classes.includes('active'));
}

function traitsOf(view: View, fromRow: boolean): Traits {
  const dialog = view.dialogs.at(-1);
  const heading = stablePart(headline(view)?.text ?? dialog?.name ?? '');
  const tabs = inFront(view).filter(isSelectedTab).map(labelOf).join();
  const columns = inFront(view)
    .filter((at) => at.inColumnHeader && !isChrome(at) && at.text)
    .map(({ text }) => stablePart(text))
    .join();
  const headings = new Set(inFront(view).flatMap(({ level, text }) => (level ? stablePart(text) : [])));
  return {
    route: routeOf(view.url),
    shape: shapeOf(view),
    heading,
    headings,
    tabs,
    columns,
    dialog: !!dialog,
    fromRow,
  };
}

function isSame(known: Traits, seen: Traits, ofRecord: boolean): boolean {
  if (known.dialog !== seen.dialog || known.tabs !== seen.tabs) return false;
  const alike = likeness(known.shape, seen.shape);
  // Which of a page's headings counts as its main one can change as more of the app's lists become known.
  const sameHeading =
    known.heading === seen.heading ||
    (known.headings.has(seen.heading) &&
      seen.headings.has(known.heading) &&
      known.headings.size === seen.headings.size);
  const records = known.fromRow && seen.fromRow;
  if (known.dialog) return alike >= ALIKE.dialogs && (sameHeading || records);
  if (known.route === seen.route) {
    if (!sameHeading && !ofRecord) return records && alike >= ALIKE.onTwoRoutes;
    return Math.max(alike, known.heading ? overlap(known.shape, seen.shape) : 0) >= ALIKE.onOneRoute;
  }
  const onePath = known.route.split('#')[0] === seen.route.split('#')[0];
  // A link to a section of the page only scrolls.
  if (onePath && sameHeading && ![known, seen].some(({ route }) => /#.*\//.test(route)))
    return alike >= ALIKE.onOneRoute;
  if (known.route.includes(ANY_ID) || seen.route.includes(ANY_ID)) return false;
  if (ofRecord) return seen.route.startsWith(`${folderOf(known.route)}/`) && alike >= ALIKE.onTwoRoutes;
  if (!sameHeading || (known.columns && seen.columns && known.columns !== seen.columns)) return false;
  if (onePath) return alike >= ALIKE.underOneHash;
  // The results of a search often have a route of their own.
  return /search|filter|tag/i.test(seen.route) && overlap(known.shape, seen.shape) >= ALIKE.underOneHash;
}

/** The screens seen so far. */
export class Screens {
  private readonly traits = new Map<Screen, Traits>();

  get all(): Screen[] {
    return [...this.traits.keys()];
  }

  find(view: View, fromRow = false): Screen | undefined {
    const seen = traitsOf(view, fromRow);
    const alike = [...this.traits].filter(([screen, known]) => isSame(known, seen, screen.record !== undefined));
    const closeness = (known: Traits): number => Number(known.route === seen.route) + likeness(known.shape, seen.shape);
    return alike.sort(([, a], [, b]) => closeness(b) - closeness(a))[0]?.[0];
  }

  /** The screen that the view shows, which is added if it is new. */
  recognise(view: View, arrival: Arrival): { screen: Screen; isNew: boolean } {
    const known = this.find(view, !!arrival.row);
    if (known) return { screen: known, isNew: false };
    const traits = traitsOf(view, !!arrival.row);
    const { parent, control, path } = arrival;
    const kind = control?.role === 'tab' ? 'tab' : traits.dialog ? 'dialog' : 'page';
    const names = nameScreen(view, kind, arrival, this.all);
    const screen: Screen = { ...names, url: urlPattern(view.url), kind, path, parent, view, lists: new Map() };
    this.traits.set(screen, traits);
    return { screen, isNew: true };
  }

  forget(screen: Screen): void {
    this.traits.delete(screen);
  }
}
