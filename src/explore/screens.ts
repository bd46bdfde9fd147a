import { isPlural, singular } from 'pluralize';
import { inFront, isChrome, mainHeading } from '../element/look';
import { labelOf, pascalCase } from '../element/names';
import { ANY_ID, routeOf, urlPattern } from '../element/route';
import { stablePart } from '../element/stable-text';
import type { PageElement, View } from '../element/view';
import { wordsOf } from '../element/words';
import type { Step } from '../plan/plan';
import type { Screen } from './app-map';

/** How alike two shapes must be, from 0 to 1, to be one screen. */
const ALIKE = { onOneRoute: 0.45, underOneHash: 0.6, dialogs: 0.8, records: 0.85 };
const MOST_TITLE_WORDS = 3;

/** How a view was reached. */
export interface Arrival {
  path: Step[];
  parent?: Screen;
  control?: PageElement;
  /** The control lay in a row of data, and this is that row's text. */
  rowText?: string;
}

/** The accessibility tree without its data: the controls, fields, heading levels and lists of the screen itself. */
function shapeOf(view: View): Set<string> {
  const own = inFront(view).filter((at) => !isChrome(at) && !at.row && !at.inFrame && !at.message);
  const parts = own.flatMap((at) => {
    if (at.field) return `${at.field.type} ${at.field.key || stablePart(at.name)}`;
    if (at.inColumnHeader || (at.kind === 'control' && !at.href)) return `${at.role} ${stablePart(at.name)}`;
    return at.level ? `h${at.level}` : [];
  });
  const lists = view.dialogs.length ? [] : view.lists.filter((list) => !list.simple && !isChrome(list));
  return new Set([...parts, ...lists.map((list) => list.signature)]);
}

function likeness(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((part) => b.has(part)).length;
  return a.size + b.size ? shared / (a.size + b.size - shared) : 1;
}

/** The main heading, or where the app marks up none, the text that is set like one. */
export function headline(view: View): PageElement | undefined {
  const texts = inFront(view).filter(
    (at) => at.kind === 'text' && !isChrome(at) && !at.row && !at.inFrame && !at.message && /\p{L}{2}/u.test(at.text),
  );
  const largest = texts.toSorted((a, b) => b.fontSize - a.fontSize)[0];
  return mainHeading(view) ?? (largest && largest.fontSize >= 18 ? largest : undefined);
}

function selectedTabs(view: View): string[] {
  const selected = (at: PageElement): boolean =>
    at.states.selected === 'true' || (!at.states.selected && at.classes.includes('active'));
  return inFront(view)
    .filter((at) => at.role === 'tab' && selected(at))
    .map(labelOf);
}

interface Traits {
  route: string;
  shape: Set<string>;
  heading: string;
  tabs: string;
  dialog: boolean;
  fromRow: boolean;
}

function traitsOf(view: View, fromRow: boolean): Traits {
  const dialog = view.dialogs.at(-1);
  const heading = stablePart(headline(view)?.text ?? dialog?.name ?? '');
  return {
    route: routeOf(view.url),
    shape: shapeOf(view),
    heading,
    tabs: selectedTabs(view).join(),
    dialog: !!dialog,
    fromRow,
  };
}

function isSame(known: Traits, seen: Traits, ofRecord: boolean): boolean {
  if (known.dialog !== seen.dialog || known.tabs !== seen.tabs) return false;
  const alike = likeness(known.shape, seen.shape);
  const sameHeading = known.heading === seen.heading;
  const records = known.fromRow && seen.fromRow;
  if (known.dialog) return alike >= ALIKE.dialogs && (sameHeading || records);
  if (known.route === seen.route)
    return sameHeading || ofRecord ? alike >= ALIKE.onOneRoute : records && alike >= ALIKE.records;
  const [knownPath, seenPath] = [known, seen].map(({ route }) => route.split('#')[0]);
  if (knownPath === seenPath && sameHeading) return alike >= ALIKE.underOneHash;
  const sameFolder = seen.route.startsWith(known.route.replace(/(\/@[^/]+)?\/[^/]+\/?$/, '/'));
  return (
    ofRecord &&
    sameFolder &&
    (seen.fromRow || !known.route.includes(ANY_ID)) &&
    !known.route.includes(ANY_ID) &&
    alike >= ALIKE.records
  );
}

function sentenceCase(text: string): string {
  const plain = text === text.toUpperCase() ? text.toLowerCase() : text;
  return plain.replace(/^./u, (first) => first.toUpperCase());
}

function routeWords(route: string): string[] {
  return route
    .split(/[/#!]/)
    .filter((segment) => /\p{L}/u.test(segment) && segment !== ANY_ID && !/^index\./.test(segment))
    .map((segment) => wordsOf(decodeURI(segment).replace(/\.\w{3,4}$/, '')).join(' '));
}

function isOfRecord({ route, heading }: Traits, view: View, { rowText, control }: Arrival): boolean {
  if (urlPattern(view.url).includes(ANY_ID)) return true;
  const label = control ? labelOf(control) : '';
  const section = !label.includes(' ') && isPlural(label);
  return (
    !!rowText &&
    !!heading &&
    !section &&
    routeWords(route).length > 1 &&
    rowText.toLowerCase().includes(heading.toLowerCase())
  );
}

/** Names to choose from, best first. */
function titlesFor(traits: Traits, view: View, kind: Screen['kind'], ofRecord: boolean, arrival: Arrival): string[] {
  const { parent, control, rowText } = arrival;
  const label = control ? labelOf(control) : '';
  const short = (text: string): string => (wordsOf(text).length <= MOST_TITLE_WORDS ? text : '');
  const isData = (text: string): boolean => !!rowText && !!text && rowText.toLowerCase().includes(text.toLowerCase());
  const heading = parent && traits.heading === traitsOf(parent.view, false).heading ? '' : traits.heading;
  const words = routeWords(traits.route);
  if (kind === 'tab') return [label, selectedTabs(view).at(-1) ?? ''];
  if (kind === 'dialog') return [rowText ? label : short(heading), label, heading, 'Details'];
  if (!ofRecord) return [short(heading), short(label), words.at(-1) ?? '', short(stablePart(view.title)), 'Home'];
  const [before = '', after = ''] = traits.route.includes(ANY_ID)
    ? traits.route.split(ANY_ID)
    : [traits.route.replace(/(\/@[^/]+)?\/[^/]+\/?$/, '')];
  const noun = singular(routeWords(before).at(-1) ?? parent?.title ?? 'record');
  const saysWhat = heading.toLowerCase().includes(noun) && !isData(heading) && !/[:\d]/.test(heading);
  return [
    saysWhat ? short(heading) : '',
    [noun.replace(/^(view|show|detail)$/, 'details'), ...routeWords(after)].join(' '),
  ];
}

/** The screens seen so far. */
export class Screens {
  private readonly traits = new Map<Screen, Traits>();

  get all(): Screen[] {
    return [...this.traits.keys()];
  }

  find(view: View, fromRow = false): Screen | undefined {
    const seen = traitsOf(view, fromRow);
    const alike = [...this.traits].filter(([screen, known]) => isSame(known, seen, screen.ofRecord));
    const closeness = (known: Traits): number => Number(known.route === seen.route) + likeness(known.shape, seen.shape);
    return alike.sort(([, a], [, b]) => closeness(b) - closeness(a))[0]?.[0];
  }

  /** The screen that the view shows, which is added if it is new. */
  recognise(view: View, arrival: Arrival): { screen: Screen; isNew: boolean } {
    const known = this.find(view, arrival.rowText !== undefined);
    if (known) return { screen: known, isNew: false };
    const traits = traitsOf(view, arrival.rowText !== undefined);
    const { parent, control, path } = arrival;
    const kind = control?.role === 'tab' ? 'tab' : traits.dialog ? 'dialog' : 'page';
    const ofRecord = kind === 'tab' ? !!parent?.ofRecord : isOfRecord(traits, view, arrival);
    const titles = titlesFor(traits, view, kind, ofRecord, arrival).filter((title) => pascalCase(title));
    const { title, page } = this.freeName(titles.length ? titles : ['Screen'], kind, traits.route, parent);
    const screen: Screen = {
      title,
      page,
      url: urlPattern(view.url),
      kind,
      ofRecord,
      path,
      parent,
      view,
      lists: new Map(),
    };
    this.traits.set(screen, traits);
    return { screen, isNew: true };
  }

  forget(screen: Screen): void {
    this.traits.delete(screen);
  }

  private freeName(
    titles: string[],
    kind: Screen['kind'],
    route: string,
    parent?: Screen,
  ): Pick<Screen, 'title' | 'page'> {
    const [best = ''] = titles;
    const qualifiers = [...routeWords(route).reverse(), parent?.title ?? ''].filter(
      (word) => word && !best.toLowerCase().includes(singular(word).toLowerCase()),
    );
    const names = [best, ...qualifiers.map((word) => `${word} ${best.toLowerCase()}`), ...titles];
    for (let attempt = 0; ; attempt++) {
      const title = sentenceCase(names[attempt] ?? `${best} ${attempt - names.length + 2}`);
      const page =
        pascalCase(title).replace(/(Page|Tab|Dialog)$/, (suffix) => (suffix.toLowerCase() === kind ? '' : suffix)) +
        pascalCase(kind);
      if (!this.all.some((screen) => screen.page === page)) return { title, page };
    }
  }
}
