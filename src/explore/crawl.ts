import { isChrome } from '../element/look';
import { labelOf } from '../element/names';
import { ANY_ID, localUrl, routeOf, urlPattern } from '../element/route';
import type { PageElement, View } from '../element/view';
import { soundsLikeCreating } from '../guard/meaning';
import type { Step } from '../plan/plan';
import { isWayOut } from '../sign-in/recognise';
import { pathTo, type AppMap, type Place, type Screen } from './app-map';
import { controlsIn, keyOf, leadsAway, optionsOf, soundsLikeSorting, wayToTry } from './controls';
import { Declined, unlessDeclined } from './declined';
import { formsIn, nounFor, useOf } from './forms';
import { Frontier, type Task } from './frontier';
import { hoverables, press, type Trial } from './press';
import { Life } from './records/life';
import type { Screens } from './screens';
import { trySearch } from './search';
import type { Visitor } from './visitor';
import type { Rules } from '../guard/policy';

const WEIGHTS = { survey: 200, create: 100, search: 48, hover: 30, revealed: 5, twinElsewhere: -20 };
/** Alike controls stop being tried once this many of them have led to no new screen. */
const FRUITLESS_TRIES = { inData: 1, other: 3 };
const MOST_TWINS = 2;
const DEEPEST_OPENING = 2;
const LONGEST_PATH = 8;
const MOST_SCREENS_OF_A_ROUTE = 30;

/** Such a page may need its opener, and may close itself when its form is sent. */
function isInPopUp({ path }: Screen): boolean {
  return path.some(({ action }) => action === 'switchToNewTab');
}

/** Walks the app: it turns each new screen into tasks, and each task's result into the map. */
export class Crawl {
  readonly frontier = new Frontier();
  /** The steps that show the sign-out control. */
  wayOut?: Step[];
  private readonly counts = new Map<string, number>();
  private readonly surveyed = new Set<Screen>();

  constructor(
    private readonly map: AppMap,
    private readonly screens: Screens,
    private readonly rules: Rules,
  ) {}

  async run(task: Task, visitor: Visitor): Promise<void> {
    try {
      await task.run(visitor);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      this.skip(task.what, error.message);
    }
    // Looking for a record can find its list before any link has led there.
    for (const screen of this.screens.all) if (screen.path.length === 1) this.survey(screen);
  }

  survey(screen: Screen): void {
    if (this.surveyed.has(screen)) return;
    this.surveyed.add(screen);
    if (screen.path.length > LONGEST_PATH || this.count(`route ${routeOf(screen.view.url)}`) > MOST_SCREENS_OF_A_ROUTE)
      return;
    this.frontier.add({
      what: `the screen ${screen.title}`,
      screen,
      weight: WEIGHTS.survey,
      run: async (visitor) => {
        await this.shortenPath(visitor, screen);
        this.plan({ screen, opening: [] }, screen.view, controlsIn(screen.view));
      },
    });
  }

  /** A screen with a URL of its own, free of generated ids, is opened by that URL. */
  private async shortenPath(visitor: Visitor, screen: Screen): Promise<void> {
    const { url } = screen.view;
    if (
      screen.path.length === 1 ||
      isInPopUp(screen) ||
      url === screen.parent?.view.url ||
      urlPattern(url).includes(ANY_ID)
    )
      return;
    const direct: Step = { action: 'navigateTo', args: [url.includes('?') ? urlPattern(url) : localUrl(url)] };
    await visitor.begin();
    if ((await unlessDeclined(visitor.perform(direct))) && this.screens.find(visitor.view) === screen) {
      screen.path = [direct];
      screen.view = visitor.view;
    }
  }

  private count(key: string): number {
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    return this.counts.get(key) ?? 0;
  }

  private skip(what: string, why: string): void {
    if (this.count(`skipped ${what.replace(/ on [^"]*$/, '')} ${why}`) === 1) this.map.skipped.push({ what, why });
  }

  private plan(place: Place, view: View, controls: PageElement[]): void {
    if (controls.some(isWayOut) && (!this.wayOut || pathTo(place).length < this.wayOut.length))
      this.wayOut = pathTo(place);
    const routes = new Set(this.screens.all.map((screen) => routeOf(screen.view.url)));
    const twins = new Map<string, number>();
    for (const element of controls) {
      const key = keyOf(element);
      const twin = twins.get(key) ?? 0;
      twins.set(key, twin + 1);
      const way = wayToTry(element, view, this.rules, routes);
      const label = labelOf(element);
      const what = `${label ? `the ${element.role || 'control'} "${label}"` : `an unnamed ${element.role || 'control'}`} on ${place.screen.title}`;
      if (!('weight' in way)) {
        if (way.why && (!element.inData || this.count(`skip ${place.screen.page} ${element.group}`) === 1))
          this.skip(way.what ?? what, way.why);
        continue;
      }
      const sorts = soundsLikeSorting(element.name, element.hint);
      const options = element.field?.options ? optionsOf(element).slice(0, sorts ? 2 : 1) : [undefined];
      for (const option of options)
        this.planPress({ place, key, twin, destructive: way.destructive, option }, element, view, what, way.weight);
    }
    for (const element of place.opening.length ? [] : hoverables(view).filter((at) => !at.inData)) {
      if (element.covered || /^skip/i.test(element.name) || this.count(`hover ${keyOf(element)}`) > 1) continue;
      const what = `the menu "${labelOf(element)}" on ${place.screen.title}`;
      this.frontier.add({
        what,
        screen: place.screen,
        weight: WEIGHTS.hover,
        run: (visitor) =>
          this.tryControl(visitor, { place, key: keyOf(element), twin: 0, destructive: false, hover: true }),
      });
    }
    if (!isInPopUp(place.screen)) this.planForms(place, view, controls);
  }

  private planPress(trial: Trial, element: PageElement, view: View, what: string, weight: number): void {
    const { place, key, option } = trial;
    const { screen } = place;
    const route = routeOf(view.url);
    const isLink = leadsAway(element, view);
    // A link is the same wherever it stands, and a button only on the same route or in the header.
    const identity = isLink
      ? `${urlPattern(element.href ?? '')} ${element.row && !isChrome(element) && urlPattern(element.href ?? '').includes(ANY_ID) ? route : ''}`
      : `${key} ${option} ${isChrome(element) ? '' : route} ${element.dialog ? screen.page : ''}`;
    if (this.count(`control ${identity}`) > 1) return;
    const twinsElsewhere = isLink || soundsLikeCreating(element.name) ? 0 : this.count(`twin ${key} ${option}`) - 1;
    const aboutList = element.inColumnHeader || element.field?.options;
    if (twinsElsewhere >= (aboutList ? 4 * MOST_TWINS : MOST_TWINS)) return;

    const { inData = false } = element;
    const fruitless = `fruitless ${screen.page} ${place.opening.length} ${element.group}`;
    const alike = !!element.row || !!element.inColumnHeader || /^\d+$/.test(element.name);
    const limit =
      !alike || (isChrome(element) && !element.href?.includes('?')) || element.role === 'tab'
        ? Infinity
        : FRUITLESS_TRIES[inData ? 'inData' : 'other'];
    const turn = alike ? this.count(`turn ${fruitless}`) : 0;
    this.frontier.add({
      what,
      screen,
      weight:
        weight +
        (place.opening.length ? WEIGHTS.revealed : 0) +
        twinsElsewhere * WEIGHTS.twinElsewhere -
        (inData ? Math.min(turn, 10) : 0),
      needless: () => (this.counts.get(fruitless) ?? 0) >= limit + Number(inData && isLink),
      run: async (visitor) => {
        const known = this.screens.all.length;
        try {
          await this.tryControl(visitor, trial);
        } finally {
          if (!this.screens.all.slice(known).some(({ parent }) => parent === screen)) this.count(fruitless);
        }
      },
    });
  }

  private async tryControl(visitor: Visitor, trial: Trial): Promise<void> {
    const pressing = await press(visitor, this.screens, trial);
    if (!pressing) return;
    const { move, isNewScreen, view, revealed } = pressing;
    const { place } = trial;
    if (trial.hover && !revealed.length) return;
    if (
      move.role === 'link' &&
      move.to === place.screen &&
      !move.change.url.length &&
      move.change.messages.length &&
      move.reloaded
    ) {
      this.map.leftBehind.push({
        what: `whatever the link "${move.label}" changed: it came back with a message`,
        where: place.screen.url,
      });
      return;
    }
    this.map.moves.push(move);
    if (isNewScreen) return this.survey(move.to);
    const stays =
      move.to === place.screen &&
      !move.change.url.length &&
      !move.destructive &&
      move.change.rows?.effect !== 'replaced';
    if (stays && revealed.length && place.opening.length < DEEPEST_OPENING) {
      this.plan({ screen: place.screen, opening: [...place.opening, ...move.steps] }, view, revealed);
    }
  }

  private planForms(place: Place, view: View, controls: PageElement[]): void {
    const { screen } = place;
    for (const form of formsIn(view).filter(({ typed }) => typed.some((field) => controls.includes(field)))) {
      const use = useOf(form, view, place);
      const everywhere = form.typed.every(isChrome) && !form.typed[0]?.dialog;
      const fields = form.typed.map(({ field, name }) => field?.key || name).join();
      if (this.count(`form ${use.use} ${fields} ${everywhere ? '' : routeOf(view.url).replace(/#(?!!?\/).*/, '')}`) > 1)
        continue;
      if (use.use === 'none') {
        if (use.why) this.skip(`the form of ${screen.title}`, use.why);
      } else if (use.use === 'search') {
        const elsewhere = (): View[] => this.screens.all.filter((other) => other !== screen).map((other) => other.view);
        const run = async (visitor: Visitor): Promise<void> =>
          void this.map.searches.push(await trySearch(visitor, place, form.key, view, everywhere ? elsewhere() : []));
        this.frontier.add({ what: `the search of ${screen.title}`, screen, weight: WEIGHTS.search, run });
      } else {
        const noun = nounFor(form, view, place);
        const run = async (visitor: Visitor): Promise<void> =>
          void this.map.records.push(await new Life(visitor, this.screens, this.map, place, form, noun).follow());
        this.frontier.add({ what: `the form of ${screen.title}`, screen, weight: WEIGHTS.create, run });
      }
    }
  }
}
