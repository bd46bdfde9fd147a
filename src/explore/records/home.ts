import { plural } from 'pluralize';
import { isChrome, headline } from '../../element/look';
import { pascalCase } from '../../element/names';
import { ANY_ID, localUrl, routeOf, urlPattern } from '../../element/route';
import type { List, Row, View } from '../../element/view';
import { vocabulary } from '../../element/words';
import { soundsDestructive } from '../../guard/meaning';
import type { Aim, Step } from '../../plan/plan';
import { aimAt, NAME, namedPage, rowsTarget, targetFor } from '../aim';
import type { Place, Screen } from '../app-map';
import { controlsIn } from '../controls';
import { unlessDeclined } from '../declined';
import { formsIn, isSearchField } from '../forms';
import { listsOf, partsOf } from '../lists';
import type { Screens } from '../screens';
import { typeSearch } from '../search';
import { expectedText } from '../text-checks';
import type { Visitor } from '../visitor';

const MOST_PLACES = 5;
const soundsLikeNextPage = vocabulary('next, older, more');
const soundsLikeLastPage = vocabulary('last');

/** Where a record shows. */
export interface Home {
  screen: Screen;
  /** From anywhere to there. */
  find: Step[];
  holder: Aim;
  /** The signature of the list that it is in. Missing for a record that has only a page of its own. */
  list?: string;
}

export function ownRow(visitor: Visitor): { list: List; row: Row } | undefined {
  const { view } = visitor;
  for (const list of listsOf(view).filter((at) => !isChrome(at) || !at.simple)) {
    const row = list.rows.find((at) => visitor.namesOwn(at.text) && !partsOf(view, at).some(({ message }) => message));
    if (row) return { list, row };
  }
  return undefined;
}

/** The record's row on the page that is open. A log of changes also names it, but in more rows than one. */
export async function homeHere(
  visitor: Visitor,
  screen: Screen,
  find: Step[],
  noun: string,
): Promise<Home | undefined> {
  const own = ownRow(visitor);
  const target = own && (await rowsTarget(visitor, screen, own.list.signature, noun));
  return target && { screen, find, holder: { target, row: NAME }, list: own.list.signature };
}

/** Where the list of such records may be, likeliest first. */
function placesToLook(view: View, place: Place, screens: Screens, noun: string): Step[][] {
  const formRoute = routeOf(place.screen.view.url);
  const page = place.screen.kind === 'dialog' ? place.screen.parent : place.screen;
  const lists = (screen?: Screen): screen is Screen => !!screen && screen.kind !== 'dialog';
  const links = view.elements.filter(
    ({ href, name }) => href?.startsWith(new URL(view.url).origin) && !soundsDestructive(name, href),
  );
  const above = links
    .filter(({ href = '' }) => routeOf(href) !== formRoute && formRoute.startsWith(routeOf(href)))
    .sort((a, b) => (b.href?.length ?? 0) - (a.href?.length ?? 0));
  const named = links.filter(({ name }) => name.toLowerCase().includes(plural(noun)));
  const urls = (addresses: (string | undefined)[]): Step[][] =>
    addresses.flatMap((url) =>
      url && !urlPattern(url).includes(ANY_ID) ? [[{ action: 'navigateTo', args: [urlPattern(url)] }]] : [],
    );
  const here = screens.find(view);
  const paths = [
    ...(here && here !== place.screen && !here.record
      ? [here.path]
      : urls(routeOf(view.url) === formRoute ? [] : [view.url])),
    ...((lists(page) && page.view.lists.some((list) => !isChrome(list) && !list.simple)) ||
    (routeOf(view.url) === formRoute && page)
      ? [page.path]
      : []),
    ...urls([above[0]?.href, named[0]?.href]),
    ...(lists(page?.parent) ? [page.parent.path] : []),
    ...screens.all.filter((screen) => screen.title.toLowerCase().includes(plural(noun))).map((screen) => screen.path),
  ];
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()].slice(0, MOST_PLACES);
}

async function lookAt(
  visitor: Visitor,
  screens: Screens,
  path: Step[],
  noun: string,
  parent: Screen,
): Promise<Home | undefined> {
  await visitor.follow(path);
  const { view } = visitor;
  const screen = screens.find(view) ?? screens.recognise(view, { path, parent, title: plural(noun) }).screen;
  const pager = controlsIn(view).filter((at) => !at.inData);
  const paged = pager.some(
    ({ name, disabled }) => !disabled && (name === '2' || soundsLikeNextPage(name) || /^[›»>]$/.test(name)),
  );
  const here = await homeHere(visitor, screen, path, noun);
  if (here && !paged) return here;

  // On a list with pages, other tests' records can push this one off the first.
  const search =
    formsIn(view).find(({ typed }) => typed[0] && isSearchField(typed[0]) && !isChrome(typed[0])) ??
    formsIn(view).find(({ typed }) => typed[0] && isSearchField(typed[0]));
  const searching = search && (await unlessDeclined(typeSearch(visitor, screen, search.key, NAME)));
  const found = searching && (await homeHere(visitor, screen, [...path, ...searching], noun));
  if (found || (!here && !paged)) return found;
  await visitor.follow(path);
  if (here) return here;

  const buttons = controlsIn(visitor.view).filter(({ disabled, inData }) => !disabled && !inData);
  const last =
    buttons.find(({ name }) => soundsLikeLastPage(name) && name.length < 12) ??
    buttons.findLast(({ name }) => /^\d{1,3}$/.test(name));
  const aim = last && (await aimAt(visitor, last, screen));
  return aim && homeHere(visitor, screen, [...path, (await visitor.perform({ action: 'click', ...aim })).step], noun);
}

/** A record whose own page has its name in the URL, as in a wiki, is found there. */
async function ownPage(visitor: Visitor, screens: Screens, noun: string): Promise<Home | undefined> {
  const { view, values } = visitor;
  const heading = headline(view);
  const url = localUrl(view.url);
  const address = visitor.namesOwn(url) ? expectedText(url, values) : undefined;
  if (!heading || !visitor.namesOwn(heading.text) || !address?.whole) return undefined;
  const screen = screens.find(view) ?? namedPage(`${pascalCase(noun)}Page`, view);
  const target = await targetFor(visitor, [heading.ref], { page: screen.page, name: 'heading' }, { purpose: 'read' });
  return target && { screen, find: [{ action: 'navigateTo', args: [address.text] }], holder: { target } };
}

/** Looks for the record that was just created, starting from the page that the create ended on. */
export async function findHome(
  visitor: Visitor,
  screens: Screens,
  place: Place,
  noun: string,
): Promise<Home | undefined> {
  const page = await ownPage(visitor, screens, noun);
  for (const path of placesToLook(visitor.view, place, screens, noun)) {
    const home = await unlessDeclined(lookAt(visitor, screens, path, noun, place.screen));
    if (home) return home;
  }
  if (page) await visitor.follow(page.find);
  return page;
}
