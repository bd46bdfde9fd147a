import { singular } from 'pluralize';
import { chooseAddress, type Wanted } from '../element/choose';
import { isChrome, rowOf } from '../element/look';
import { elementName, hintWords, labelOf, suffixOf } from '../element/names';
import { routeOf } from '../element/route';
import type { List, PageElement, Purpose, Ref, View } from '../element/view';
import { wordsOf } from '../element/words';
import { fillIn } from '../plan/interpret';
import type { Aim, Target, Text } from '../plan/plan';
import type { Selector } from '../repository/address';
import type { Screen } from './app-map';
import { Declined } from './declined';
import { anchorOf, listIn, listsOf, mentions } from './lists';
import type { Visitor } from './visitor';

/** The repository's page for the header and menus that all screens share. */
const SHARED_PAGE = 'Navigation';

const NOT_THE_NOUN = new Set(['manage', 'your', 'my', 'our', 'all', 'list', 'of', 'browse', 'recent', 'the']);

export const NAME: Text = [{ ref: 'name' }];

export async function targetFor(
  visitor: Visitor,
  refs: Ref[],
  names: { page: string; name: string | ((selector: Selector) => string) },
  how: Omit<Wanted, 'frame' | 'refs'> & { inRow?: { list: Target } },
): Promise<Target | undefined> {
  // The page can move on while a selector is being tried, and then there is none to be had.
  const address = await chooseAddress({ frame: visitor.look.frameOf(refs[0] ?? ''), refs, ...how }).catch(
    () => undefined,
  );
  if (!address) return undefined;
  const name = typeof names.name === 'string' ? names.name : names.name(address.selector);
  const page = how.inRow?.list.page ?? (address.frame ? names.page.replace(/(Page)?$/, 'Frame') : names.page);
  return { ...address, within: how.inRow?.list, name, page };
}

/** What a selector says about its element, for one that has no name. */
export function wordsIn({ testid, id, css, role, name }: Selector): string {
  const tags: Record<string, string> = { p: 'paragraph', li: 'item', a: 'link', td: 'cell', th: 'header', pre: 'code' };
  const fromCss =
    css &&
    (tags[css] ??
      css.replace(/^\w+(\.[\w-]+){2,}.*|:has\(>.*|^#\w+ \+|:nth-child.*| > .*|^\w+(?=[[:.])|\[[\w-]+=|:has/g, ' '));
  return (
    hintWords(testid ?? id ?? fromCss ?? (typeof name === 'string' ? name : ''))
      .slice(-3)
      .join(' ') ||
    (role ?? '')
  );
}

/** The entry for the rows of a list. */
export async function rowsTarget(
  visitor: Visitor,
  screen: Screen,
  signature: string,
  noun?: string,
): Promise<Target | undefined> {
  const list = listIn(visitor.view, signature);
  const known = screen.lists.get(signature);
  if (known?.name === 'resultRow' && noun) known.name = elementName(noun, 'row');
  if (known || !list) return known;
  const isMain = listsOf(visitor.view)[0]?.signature === signature && !isChrome(list);
  const fromMarkup = (selector?: Selector): string =>
    singular(
      wordsIn({
        ...selector,
        name: selector?.role === 'table' || selector?.role === 'list' ? selector.name : undefined,
      })
        .replace(/\b(row|listitem|list|table|grid|main|tbody|card|entry|page|container|content|space)\b/g, '')
        .trim(),
    );
  const name = (selector: Selector): string =>
    elementName(
      (noun ?? (isMain ? nounOf(screen, visitor.view, list) : '')) ||
        fromMarkup(selector) ||
        fromMarkup(selector.within) ||
        'result',
      list.simple ? 'item' : 'row',
    );
  const refs = list.rows.map((row) => row.ref);
  const target = await targetFor(
    visitor,
    refs,
    { page: screen.page, name },
    { purpose: 'read', list: true, areRows: true },
  );
  if (target) screen.lists.set(signature, target);
  return target;
}

/** What the rows of a screen are, where its title says so: `group` for Groups. */
function nounOf({ title, kind }: Screen, view: View, list: List): string {
  const words = wordsOf(title)
    .filter((word) => !NOT_THE_NOUN.has(word))
    .join(' ');
  if (kind === 'page' && (singular(words) !== words || /^list /i.test(title))) return singular(words);
  const link = view.elements.find(({ row, href }) => row === list.rows[0]?.ref && href);
  const inRoute = /\/(\p{L}{3,}s)\/[^/]+\/?$/u.exec(link?.href ? routeOf(link.href) : '');
  return singular(
    (inRoute ?? /\b(?!card|item|list)([a-z]{3,})[-_]+(?:title|name)\b/.exec(link?.hint ?? ''))?.[1] ?? '',
  );
}

/** What the rows of an entry are: `group` for `groupRow`. */
export function nounIn({ name }: Target): string {
  return wordsOf(name).slice(0, -1).join(' ') || name;
}

async function aimInRow(
  visitor: Visitor,
  element: PageElement,
  screen: Screen,
  list: List,
  row: Text,
  naming: Naming,
): Promise<Aim | undefined> {
  const rows = await rowsTarget(visitor, screen, list.signature);
  if (!rows || element.ref === element.row) return rows && { target: rows, row };
  const inRow = { list: rows, text: fillIn(row, visitor.values) };
  const target = await targetFor(
    visitor,
    [element.ref],
    { page: screen.page, name: naming.name },
    { purpose: naming.purpose, inRow },
  );
  return target && { target, row };
}

interface Naming {
  purpose: Purpose;
  name: string | ((selector: Selector) => string);
}

export function pageFor(element: PageElement, screen: Screen): string {
  const elsewhere = screen.parent?.view.elements.some((at) => isChrome(at) && at.name === element.name) ?? true;
  return isChrome(element) && elsewhere && !element.dialog && !element.inFrame ? SHARED_PAGE : screen.page;
}

/** How a step names this element. One in a row is found through the row's text, never through its position. */
export async function aimAt(
  visitor: Visitor,
  element: PageElement,
  screen: Screen,
  given: Partial<Naming> = {},
): Promise<Aim | undefined> {
  const { view, values } = visitor;
  const label = labelOf(element);
  const naming: Naming = {
    purpose: given.purpose ?? 'act',
    name: given.name ?? ((selector): string => elementName(label || wordsIn(selector), suffixOf(element))),
  };
  const alone = async (): Promise<Aim | undefined> => {
    const target = await targetFor(
      visitor,
      [element.ref],
      { page: pageFor(element, screen), name: naming.name },
      { purpose: naming.purpose },
    );
    return target && { target };
  };
  const within = rowOf(view, element);
  if (!within) return alone();
  const { list, row } = within;
  if (values.name && mentions(row, values.name))
    return (await aimInRow(visitor, element, screen, list, NAME, naming)) ?? alone();

  const byRow = async (): Promise<Aim | undefined> => {
    const anchor = anchorOf(view, row, listIn(view, list.signature)?.rows ?? list.rows);
    return anchor ? aimInRow(visitor, element, screen, list, anchor, naming) : undefined;
  };
  const namesakes = view.elements.filter(
    (other) => other.row && other.role === element.role && other.name === element.name,
  );
  const named = element.name !== '' && namesakes.length === 1 && (list.simple || element.ref !== element.row);
  return named ? ((await alone()) ?? byRow()) : ((await byRow()) ?? alone());
}

export async function mustAimAt(...args: Parameters<typeof aimAt>): Promise<Aim> {
  const aim = await aimAt(...args);
  if (!aim) throw new Declined('no lasting selector tells it from its like; a data-testid would');
  return aim;
}

/** A page of the repository for what other journeys cannot open, such as the page of a test's own record. */
export function namedPage(page: string, view: View): Screen {
  return { title: page, page, url: routeOf(view.url), kind: 'page', path: [], view, lists: new Map() };
}
