import type { Browser, BrowserContext, Page } from '@playwright/test';
import { look, type Look } from '../element/look';
import { pathPattern } from '../element/route';
import type { View } from '../element/view';
import { Guard, type Judged } from '../guard/guard';
import { isDestructive } from '../guard/meaning';
import { OwnRecords } from '../guard/own-records';
import { findingsIn } from '../oracles';
import { addValues, runStep, type Values } from '../plan/interpret';
import { isAssertion, layersOf, type Datum, type Step } from '../plan/plan';
import { newContext, type Shared } from './browsers';
import { Declined, explain, trace } from './declined';
import { NativeDialogs } from './native-dialogs';
import { learnOwnIds } from './own-ids';
import { Traffic } from './traffic';

const LOAD_MS = 30_000;
const ACTION_MS = 2_500;
/** An action that submits also waits for the server's answer. */
const SUBMIT_MS = 15_000;
/** The page has settled before an assertion runs, so there is little left to wait for. */
const ASSERTION_MS = 700;
/** No step takes this long unless a script of the page never ends. */
const HUNG_MS = 75_000;
const LOADS = new Set(['navigateTo', 'refresh']);

export interface Outcome {
  /** The step as a spec must make it: around a native dialog, a new tab, or a request to wait for. */
  step: Step;
  /** It sent a write other than by GET, which may only have opened a page that asks first. */
  wrote: boolean;
  /** The server answered a write with an error status. */
  rejected: boolean;
  /** Messages on the page cannot be relied on beside other tests. */
  sessionMessage: boolean;
}

/** One guarded browser, which makes one journey at a time. */
export class Visitor {
  values: Values = {};
  /** While it tidies up, it carries on past defects and held requests. */
  tolerant: boolean | 'defects' = false;
  /** Whether this journey has changed anything on the server. */
  wrote = false;
  private current?: Look;
  private tab?: { context: BrowserContext; page: Page; traffic: Traffic; storage?: string; reusable: boolean };
  private acted = false;
  private readonly dialogs = new NativeDialogs();

  private constructor(
    private readonly browser: Browser,
    readonly guard: Guard,
    readonly shared: Shared,
  ) {}

  static async in(browser: Browser, shared: Shared): Promise<Visitor> {
    return new Visitor(browser, await Guard.over(browser, shared.rules), shared);
  }

  get look(): Look {
    if (!this.current) throw new Declined('no page is open');
    return this.current;
  }

  get view(): View {
    return this.look.view;
  }

  /** Whether the text holds the marked name of this journey's record. None does before there is one. */
  namesOwn(text = ''): boolean {
    const { name } = this.values;
    return !!name && text.toLowerCase().includes(name.toLowerCase());
  }

  get context(): BrowserContext {
    return this.open.context;
  }

  private get open(): NonNullable<Visitor['tab']> {
    if (!this.tab) throw new Error('No journey has begun.');
    return this.tab;
  }

  /** Begins a journey with nothing left of the last. A context that is still as it was keeps its warm cache. */
  async begin({ signedOut = false, fresh = false } = {}): Promise<void> {
    this.shared.signal.throwIfAborted();
    const { user = '', password = '' } = this.shared.rules.credentials ?? {};
    this.values = { 'credentials.user': user, 'credentials.password': password };
    this.tolerant = this.wrote = false;
    this.guard.own = new OwnRecords();
    const reuse = this.tab?.reusable && !signedOut && !fresh && this.tab.storage === this.current?.view.storage;
    this.current = undefined;
    if (reuse) await this.leavePage();
    else await this.replaceContext(signedOut);
    this.guard.take();
    if (!reuse && !signedOut) await this.follow(this.shared.perTab);
    this.open.reusable = !signedOut;
  }

  use(data: Record<string, Datum>): void {
    addValues(data, this.values);
  }

  async follow(steps: Step[]): Promise<void> {
    for (const step of steps) await this.perform(step);
  }

  /**
   * Runs a step, waits for the page to settle and looks at it. `agree` accepts a native confirmation. `saves` expects
   * a write, which an app that offers "Undo" sends only some seconds later.
   */
  async perform(step: Step, { agree = false, saves = false } = {}): Promise<Outcome> {
    this.shared.signal.throwIfAborted();
    const tab = this.open;
    const watchdog = setTimeout(() => {
      tab.reusable = false;
      void tab.context.close();
    }, HUNG_MS);
    try {
      return await this.performInTime(step, agree, saves);
    } finally {
      clearTimeout(watchdog);
    }
  }

  private async performInTime(step: Step, agree: boolean, saves: boolean): Promise<Outcome> {
    if (isAssertion(step)) {
      await this.run(step, ASSERTION_MS);
      return { step, wrote: false, rejected: false, sessionMessage: false };
    }
    const tab = this.open;
    const loads = LOADS.has(step.action);
    const intent = layersOf(step).findLast((layer) => layer.intent)?.intent ?? (loads ? 'view' : 'try');
    if (step.action === 'navigateTo') await this.leavePage();
    if (!loads) await tab.page.evaluate(() => window.__achilles?.beginAction()).catch(() => undefined);
    this.guard.intent = intent;
    this.acted = !loads;
    if (intent !== 'view' && intent !== 'try') tab.reusable = false;
    tab.traffic.beginStep();

    const opener = tab.page;
    const pagesBefore = tab.context.pages();
    const asked = this.dialogs.during(step, agree);
    const failure = await this.run(step, loads ? LOAD_MS : /^(try|sealed)$/.test(intent) ? ACTION_MS : SUBMIT_MS).catch(
      (error: Error) => error,
    );
    const storedAtOnce =
      /^(create|own)$/.test(intent) &&
      (await opener.evaluate(() => window.__achilles?.storageDigest()).catch(() => undefined));
    await tab.traffic.settle(() => this.frontPage(pagesBefore));
    tab.page = this.frontPage(pagesBefore);

    const judged = this.guard.take();
    const late = saves && !failure && !judged.some(isWrite) && (await this.runDeferred());
    judged.push(...this.guard.take());
    const writes = judged.filter(isWrite);
    this.wrote ||= writes.length > 0;
    // A click on a slow link outlasts its timeout although it worked.
    const slow = failure?.message.includes('waiting for scheduled navigations');
    if (!failure || slow) await this.lookAround();
    this.stopIfHeld(judged);
    if (failure && !slow) throw failure;
    this.stopIfDefective(judged.length > writes.length);

    const { responses, sessionMessage } = tab.traffic;
    const rejected = responses.some(({ method, status }) => method !== 'GET' && status >= 400);
    const call = writes.find(({ request }) => request.type === 'other' && request.method !== 'WS')?.request;
    let made = step;
    if (!step.around && asked[0]) made = { ...asked[0], around: made };
    if (!step.around && tab.page !== opener && !opener.isClosed()) made = { action: 'switchToNewTab', around: made };
    if (!step.around && call && !rejected && responses.some(({ method }) => method === call.method)) {
      made = {
        action: 'verifyRequest',
        args: [`${call.method} ${pathPattern(call.url.pathname)}`],
        around: made,
        options: late ? { timeout: SUBMIT_MS } : undefined,
      };
    }
    const storedLate = storedAtOnce && !this.wrote && storedAtOnce !== this.view.storage;
    if (!step.around && storedLate && step.action !== 'fill') made = { action: 'verifyStored', around: made };
    return { step: made, wrote: writes.some(({ request }) => request.method !== 'GET'), rejected, sessionMessage };
  }

  /** Ends a journey by running what its last action put off, since a test may stay long enough to see that happen. */
  async finish(): Promise<void> {
    await this.runDeferred();

    this.stopIfHeld(this.guard.take());
    await this.leavePage();
    this.stopIfHeld(this.guard.take().filter(({ request }) => isDestructive(request)));
  }

  private async runDeferred(): Promise<boolean> {
    const { page, traffic } = this.open;
    const any = await page.evaluate(() => window.__achilles?.runDeferred()).catch(() => false);
    if (any) await traffic.settle(() => page);
    return !!any;
  }

  private async run(step: Step, timeout: number): Promise<undefined> {
    trace(step);
    try {
      this.open.page = await runStep(this.open.page, step, this.values, {
        timeout,
        baseURL: this.shared.rules.app.href,
      });
    } catch (error) {
      this.shared.signal.throwIfAborted();
      if (!this.browser.isConnected()) throw error;
      throw new Declined(explain(step, (error as Error).message));
    }
  }

  private frontPage(before: Page[]): Page {
    const tab = this.open;
    const pages = tab.context.pages();
    if (pages.length > 1) tab.reusable = false;
    return pages.find((page) => !before.includes(page)) ?? (tab.page.isClosed() ? pages.at(-1) : undefined) ?? tab.page;
  }

  private async lookAround(): Promise<void> {
    const tab = this.open;
    try {
      this.current = await look(tab.page, [...this.shared.knownLists]);
    } catch (error) {
      this.shared.signal.throwIfAborted();
      this.stopIfDefective(true);
      throw new Declined(`the page cannot be read (${(error as Error).message.split('\n')[0]})`);
    }
    const { view } = this.current;
    tab.storage ??= view.storage;
    for (const list of view.lists) if (!list.simple && list.rows.length > 1) this.shared.knownLists.add(list.signature);
    await learnOwnIds(this.guard, this.current);
  }

  private stopIfHeld(judged: Judged[]): void {
    const held = judged.filter(({ verdict }) => verdict.kind === 'held');
    const verdict = held[0]?.verdict;
    if (verdict?.kind === 'held' && this.tolerant !== true) throw new Declined(verdict.why, held);
  }

  /** An exception may be the guard's doing where it stopped a request, and is then no finding. */
  private stopIfDefective(interfered: boolean): void {
    if (this.tolerant) return;
    const { exceptions, responses } = this.open.traffic;
    const view = this.current?.view ?? { ...NOTHING, url: this.shared.rules.app.href };
    const findings = findingsIn({ view, responses, exceptions: interfered ? [] : exceptions });
    this.shared.report(findings);
    if (findings[0]) throw new Declined(`it meets a defect: ${findings[0].observed}`);
    const closed = responses.find(({ isPage, method, status }) => isPage && method === 'GET' && status >= 400);
    if (closed && !/^sign-/.test(this.guard.intent)) throw new Declined(`${closed.path} answered ${closed.status}`);
  }

  /** What a page sends as it unloads still counts as the last action's doing, not as the next page's. */
  private async leavePage(): Promise<void> {
    if (this.open.page.url() === 'about:blank') return;
    this.guard.intent = this.acted ? 'try' : 'view';
    this.dialogs.during({ action: 'navigateTo' }, false);
    await this.open.page.goto('about:blank').catch(() => (this.open.reusable = false));
  }

  private async replaceContext(signedOut: boolean): Promise<void> {
    this.guard.intent = 'try';
    await this.tab?.context.close();
    const context = await newContext(this.browser, this.shared, signedOut);
    await this.guard.coverSockets(context);
    context.on('dialog', (dialog) => this.dialogs.answer(dialog));
    const traffic = new Traffic(context, this.guard, this.shared.endless);
    this.tab = { context, page: await context.newPage(), traffic, reusable: false };
  }
}

function isWrite({ verdict }: Judged): boolean {
  return verdict.kind === 'create' || verdict.kind === 'write';
}

const NOTHING: View = { url: '', title: '', elements: [], lists: [], forms: [], dialogs: [], hovers: [], storage: '' };
