import { availableParallelism } from 'node:os';
import type { Browser } from '@playwright/test';
import type { Rules } from '../guard/policy';
import { MARKER } from '../project/marker';
import type { Settings } from '../project/settings';
import type { AppMap, LeftBehind, Screen, SignIn } from './app-map';
import { arrive } from './arrive';
import { launchBrowser, Shared } from './browsers';
import { Crawl } from './crawl';
import { Declined, unlessDeclined } from './declined';
import { listsOf } from './lists';
import { Screens } from './screens';
import { looksSignedOut, trySignOut, tryWrongPassword } from './signing-in';
import { Visitor } from './visitor';

/** A browser spends part of its time waiting for the app, so one more than there are cores keeps them busy. */
const BROWSERS = Math.min(availableParallelism() + 1, 5);

export interface ExplorerOptions extends Settings, Pick<Rules, 'allowWrites' | 'credentials'> {
  url: URL;
  executablePath?: string;
  signal: AbortSignal;
}

/** Guarded browsers on one app. They map it, and stay open to replay what is made of the map. */
export class Explorer {
  readonly map: AppMap = {
    arrival: [],
    screens: [],
    start: [],
    moves: [],
    searches: [],
    records: [],
    findings: [],
    skipped: [],
    leftBehind: [],
  };
  private readonly screens = new Screens();

  private constructor(
    private readonly browsers: Browser[],
    private readonly visitors: [Visitor, ...Visitor[]],
    readonly shared: Shared,
    private readonly signInUrl?: string,
  ) {}

  static async open({ url, executablePath, signal, signInUrl, ...rules }: ExplorerOptions): Promise<Explorer> {
    const shared = new Shared({ ...rules, app: url, viewing: new Set() }, signal);
    const browsers = await Promise.all(Array.from({ length: BROWSERS }, () => launchBrowser(executablePath)));
    const visitors = await Promise.all(browsers.map((browser) => Visitor.in(browser, shared)));
    const explorer = new Explorer(browsers, visitors as [Visitor, ...Visitor[]], shared, signInUrl);
    signal.addEventListener('abort', () => void explorer.close());
    return explorer;
  }

  async close(): Promise<void> {
    await Promise.all(this.browsers.map((browser) => browser.close()));
  }

  async explore(budgetMs: number): Promise<AppMap> {
    const { map, screens, visitors, shared } = this;
    const deadline = Date.now() + budgetMs;
    const [home] = await arrive(visitors[0], screens, map, this.signInUrl);
    const crawl = new Crawl(map, screens, shared.rules);
    for (const screen of screens.all) crawl.survey(screen);
    await Promise.all(
      visitors.map((visitor) => crawl.frontier.work(visitor, deadline, (task) => crawl.run(task, visitor))),
    );
    const untried = crawl.frontier.tasks.filter((task) => !task.needless?.()).length;
    if (untried)
      map.skipped.push({ what: `${untried} more controls and forms`, why: 'the time ran out (see --budget)' });
    if (map.signIn && home) await this.exploreSessions(map.signIn, home, crawl);
    map.screens = screens.all;
    return map;
  }

  /** Does the work for each item, in as many browsers at once as there are. */
  async inTurn<Item>(items: Item[], work: (item: Item, visitor: Visitor) => Promise<void>): Promise<void> {
    const queue = items.values();
    await Promise.all(
      this.visitors.map(async (visitor) => {
        for (const item of queue) await work(item, visitor);
      }),
    );
  }

  /** The rows with a marker that are in the lists of the records that tests create. */
  async leftInLists(): Promise<LeftBehind[]> {
    const left: LeftBehind[] = [];
    await this.inTurn(
      this.map.records.filter(({ onServer, holder }) => onServer && holder?.row),
      async ({ noun, screen, holder }, visitor) => {
        await visitor.begin();
        visitor.tolerant = true;
        if (!(await unlessDeclined(visitor.follow(screen.path).then(() => true)))) return;
        const rows = listsOf(visitor.view)
          .filter(({ signature }) => screen.lists.get(signature) === holder?.target)
          .flatMap((list) => list.rows);
        const markers = rows.flatMap(({ text }) => MARKER.exec(text)?.[0] ?? []);
        left.push(...markers.map((marker) => ({ what: `the ${noun} "…${marker}"`, where: screen.url })));
      },
    );
    return left;
  }

  /** Comes last, because in some apps a second sign-in or a sign-out ends every session of the user. */
  private async exploreSessions(signIn: SignIn, home: Screen, { wayOut }: Crawl): Promise<void> {
    const [visitor] = this.visitors;
    const attempt = async <T>(what: string, work: Promise<T>): Promise<T | undefined> =>
      work.catch((error: unknown) => {
        if (!(error instanceof Declined)) throw error;
        this.map.skipped.push({ what, why: error.message });
        return undefined;
      });
    signIn.wrongPassword = await attempt('a refused sign-in', tryWrongPassword(visitor, signIn));
    const opening = wayOut && wayOut[0] === home.path[0] ? wayOut.slice(1) : (wayOut ?? []);
    signIn.signOut = await attempt('signing out', trySignOut(visitor, signIn, home, opening));

    await visitor.begin({ fresh: true });
    visitor.tolerant = true;
    await unlessDeclined(visitor.follow(home.path));
    if (!looksSignedOut(visitor.view, home.view)) return;
    this.map.skipped.push({
      what: 'signing in and out',
      why: 'a second session ends the one that the other tests share',
    });
    Object.assign(signIn, { signOut: undefined, exclusive: true });
    await visitor.begin({ signedOut: true });
    visitor.tolerant = true;
    await visitor.follow([...signIn.reach, ...signIn.enter]);
    this.shared.state = await visitor.context.storageState({ indexedDB: true });
  }
}
