import { isChrome } from '../element/look';
import { labelOf } from '../element/names';
import { routeOf } from '../element/route';
import type { PageElement, View } from '../element/view';
import { soundsDestructive } from '../guard/meaning';
import type { Step, Text } from '../plan/plan';
import { aimAt, mustAimAt, rowsTarget } from './aim';
import { pathTo, type Attempt, type Place, type Screen, type Search } from './app-map';
import { checkUrl } from './change';
import { Declined, unlessDeclined } from './declined';
import { formsIn, isSearchField } from './forms';
import { anchorOf, existingRows, listsOf, mentions } from './lists';
import { rowChange } from './row-changes';
import { checkEmptyState, checkMessages, checkTexts, mostTelling, newTexts, soundsLikeNone } from './text-checks';
import type { Visitor } from './visitor';

const NOTHING = 'zzznomatch';
const MOST_TERMS = 2;

/** Words that should find one row and not another, from each list of the views. */
function termsIn(views: View[], field?: PageElement): string[] {
  const terms = views.flatMap((view) =>
    listsOf(view).flatMap((list) => {
      const rows = existingRows(list);
      // The first row is often the signed-in user, or the newest record.
      for (const row of [...rows.slice(1, 8), ...rows.slice(0, 1)]) {
        const anchor = anchorOf(view, row, list.rows) ?? '';
        const words = anchor.match(/\p{L}{3,}/gu) ?? [];
        const term =
          words.find((word) => rows.filter((other) => mentions(other, word)).length <= Math.max(1, rows.length / 4)) ??
          anchor;
        if (term && !soundsDestructive(term))
          return [
            {
              term,
              minor:
                Number(list.simple) +
                (field && !isChrome(field) && isChrome(list) ? 2 : 0) +
                Number(list.region !== field?.region),
            },
          ];
      }
      return [];
    }),
  );
  return [...new Set(terms.sort((a, b) => a.minor - b.minor).map(({ term }) => term))].slice(0, MOST_TERMS);
}

/** Types into a search box, and submits it unless the page answers as one types. */
export async function typeSearch(visitor: Visitor, screen: Screen, key: string, term: Text): Promise<Step[]> {
  const formNow = (): ReturnType<typeof formsIn>[number] | undefined =>
    formsIn(visitor.view).find((form) => form.key === key);
  const field = formNow()?.typed.find(isSearchField) ?? formNow()?.typed[0];
  if (!field) throw new Declined('the search box is not there after a reload');
  const aim = await mustAimAt(visitor, field, screen, field.name ? {} : { name: 'searchInput' });
  const before = visitor.view;
  const steps = [(await visitor.perform({ action: 'fill', ...aim, args: [term] })).step];
  const rows = (view: View): string => view.lists.flatMap((list) => existingRows(list).map(({ text }) => text)).join();
  if (rows(before) !== rows(visitor.view) || mostTelling(newTexts(before, visitor.view)).length) return steps;
  const submit = formNow()?.submit;
  const button =
    submit && !submit.submits && formNow()?.form.method === '' && !formNow()?.form.validates ? undefined : submit;
  const click = button?.name ? await aimAt(visitor, button, screen) : undefined;
  steps.push(
    (await visitor.perform(click ? { action: 'click', ...click } : { action: 'press', ...aim, args: ['Enter'] })).step,
  );
  return steps;
}

async function searchFor(
  visitor: Visitor,
  place: Place,
  key: string,
  term: string,
): Promise<(Attempt & { route: string; noun?: string }) | undefined> {
  const { screen } = place;
  await visitor.begin();
  await visitor.follow(pathTo(place));
  const before = visitor.view;
  const [mainList] = listsOf(before);
  if (mainList && !isChrome(mainList)) await rowsTarget(visitor, screen, mainList.signature);
  const steps = await typeSearch(visitor, screen, key, term);
  const { view } = visitor;
  const rows = await rowChange(visitor, before, screen, { term });
  const fresh = newTexts(before, view);
  const present = rows?.checks.filter(({ action }) => action === 'verifyPresence') ?? [];
  let checks: Step[];
  if (term === NOTHING) {
    const said = [
      ...(await checkMessages(visitor, before, screen)),
      ...(await checkEmptyState(visitor, fresh, screen)),
    ];
    const saysNone = fresh.some(({ text }) => soundsLikeNone(text));
    checks =
      present.length || !(rows ?? (saysNone && !listsOf(before).some((list) => !list.simple && !isChrome(list))))
        ? []
        : [...said.slice(0, 1), ...(rows?.checks ?? [])];
  } else {
    // Suggestions may repeat what the page shows already, so they are known by being new elements.
    const refs = new Set(before.elements.map(({ ref }) => ref));
    const suggested = view.elements.filter(
      (at) =>
        !refs.has(at.ref) && (at.row ?? at.role === 'option') && at.text.toLowerCase().includes(term.toLowerCase()),
    );
    checks = present.length
      ? (rows?.checks ?? [])
      : await checkTexts(
          visitor,
          suggested.toSorted((a, b) => Number(b.role === 'option') - Number(a.role === 'option')),
          screen,
          1,
        );
    const found = view.lists.some((list) => list.rows.some((row) => mentions(row, term))) || suggested.length > 0;
    if (!found || (!rows && view.url !== before.url && routeOf(view.url) === routeOf(before.url))) checks = [];
  }
  await visitor.finish();
  return checks.length
    ? { steps, checks: [...checkUrl(before, view), ...checks], route: routeOf(view.url), noun: rows?.noun }
    : undefined;
}

/** Rows that a search for nonsense leaves too were not found by the term, whatever they say. */
function showsSameRows(view: View, { checks }: Attempt): boolean {
  const isShown = (text: string): boolean => view.lists.some(({ rows }) => rows.some((row) => mentions(row, text)));
  const holding = checks.flatMap(({ action, row }) =>
    typeof row === 'string' ? isShown(row) === (action === 'verifyPresence') : [],
  );
  return holding.length > 1 && holding.every(Boolean);
}

/** Searches for something that is there, and for something that is not. */
export async function trySearch(
  visitor: Visitor,
  place: Place,
  key: string,
  view: View,
  elsewhere: View[],
): Promise<Search> {
  const field = formsIn(view).find((form) => form.key === key)?.typed[0];
  const local = termsIn([view], field);
  let matching;
  for (const term of [...new Set([...local, ...termsIn(elsewhere)])].slice(0, MOST_TERMS)) {
    matching ??= await searchFor(visitor, place, key, term);
  }
  const nothing = matching
    ? await unlessDeclined(searchFor(visitor, place, key, NOTHING))
    : await searchFor(visitor, place, key, NOTHING);
  if (matching && !nothing && showsSameRows(visitor.view, matching)) matching = undefined;
  if (!matching && !nothing) throw new Declined('searching changed nothing that can be asserted');
  const route = (matching ?? nothing)?.route;
  return {
    place,
    label: field ? labelOf(field) : '',
    noun: matching?.noun ?? nothing?.noun,
    identity: `${key} ${field && isChrome(field) ? '' : route}`,
    matching,
    nothing,
  };
}
