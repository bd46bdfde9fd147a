import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page, Request, Response } from '@playwright/test';
import { pathPattern } from '../element/route';
import type { Guard } from '../guard/guard';
import { isAppServer } from '../guard/policy';
import { jsonOrNothing } from '../guard/request';
import type { Observation } from '../oracles/oracle';

/** A read that is open for longer than this is a long poll or a stream, and is not waited for again. */
const LONGEST_READ_MS = 5_000;
const LONGEST_WRITE_MS = 20_000;
const LONGEST_RESTLESS_MS = 2_500;
const LONGEST_BODY_MS = 1_000;
const POLL_MS = 10;
/** The time that a new WebSocket gets to subscribe and hear back. */
const SOCKET_GREETING_MS = 150;
/** A request that has been repeated this often during one step is a poll. */
const REPEATS_OF_A_POLL = 4;
const AWAITED_TYPES = new Set(['document', 'xhr', 'fetch', 'script', 'stylesheet']);

const keyOf = (request: Request): string => `${request.method()} ${pathPattern(new URL(request.url()).pathname)}`;

/** What goes on in one browser context: it tells when a page has settled, without ever needing an idle network. */
export class Traffic {
  exceptions: string[] = [];
  responses: Observation['responses'] = [];
  /** A form's answer kept its message in the session, where a test that runs beside this one can take it away. */
  sessionMessage = false;
  private readonly open = new Set<Request>();
  private readonly reading = new Set<Promise<unknown>>();
  private repeats = new Map<string, number>();
  private started = 0;

  constructor(
    context: BrowserContext,
    private readonly guard: Guard,
    private readonly endless: Set<string>,
  ) {
    context.on('request', (request) => this.onRequest(request));
    context.on('requestfinished', (request) => this.open.delete(request));
    context.on('requestfailed', (request) => this.open.delete(request));
    context.on('response', (response) => this.onResponse(response));
    context.on('weberror', (error) => {
      const [exception = ''] = String(error.error()).split('\n');
      // Our browser refuses the clipboard and the like, where a user's allows it.
      if (!exception.startsWith('NotAllowedError')) this.exceptions.push(exception);
    });
  }

  beginStep(): void {
    this.exceptions = [];
    this.responses = [];
    this.sessionMessage = false;
    this.repeats = new Map();
    this.open.clear();
  }

  async settle(currentPage: () => Page): Promise<void> {
    const start = Date.now();
    for (;;) {
      const seen = this.started;
      const page = currentPage();
      // The call fails when the page navigates meanwhile, and then the next round asks the new page.
      const quiet = await page
        .evaluate((limit) => window.__achilles?.untilQuiet(limit) ?? true, LONGEST_RESTLESS_MS)
        .catch(() => undefined);
      const greeting = Date.now() - this.guard.socketOpenedAt < SOCKET_GREETING_MS;
      const done =
        quiet !== undefined && !greeting && !this.open.size && seen === this.started && page === currentPage();
      if (done || (!this.open.size && Date.now() - start > LONGEST_READ_MS) || !(await this.drain(start))) break;
    }
    await Promise.all(this.reading);
  }

  private async drain(start: number): Promise<boolean> {
    do {
      await sleep(POLL_MS);
      const matters = [...this.open].some(
        (request) =>
          request.isNavigationRequest() ||
          (this.guard.intent !== 'view' && this.guard.intent !== 'try' && request.method() !== 'GET'),
      );
      if (Date.now() - start > (matters ? LONGEST_WRITE_MS : LONGEST_READ_MS)) {
        for (const request of this.open) if (!request.isNavigationRequest()) this.endless.add(keyOf(request));
        return false;
      }
    } while (this.open.size);
    return true;
  }

  private onRequest(request: Request): void {
    if (!AWAITED_TYPES.has(request.resourceType()) || !request.url().startsWith('http')) return;
    const url = request.url().replace(/\d+/g, '');
    const repeats = (this.repeats.get(url) ?? 0) + 1;
    this.repeats.set(url, repeats);
    const background =
      repeats > REPEATS_OF_A_POLL && !request.isNavigationRequest() && request.resourceType() !== 'script';
    if (background || this.endless.has(keyOf(request))) return;
    this.open.add(request);
    this.started++;
  }

  private onResponse(response: Response): void {
    const request = response.request();
    const url = new URL(response.url());
    const type = response.headers()['content-type'] ?? '';
    // A stream never finishes, and neither does an answer that the page does not read.
    if (/^(fetch|xhr)$/.test(request.resourceType()))
      setTimeout(() => this.open.delete(request), LONGEST_BODY_MS).unref();
    if (!url.protocol.startsWith('http') || !isAppServer(url, this.guard.rules)) return;
    const isPage = request.isNavigationRequest() && (request.serviceWorker() !== null || isTopLevel(request));
    const method = request.method();
    this.responses.push({ method, path: pathPattern(url.pathname), status: response.status(), isPage });
    if (!this.guard.own.any) return;
    if (/json/.test(type) && !/stream|ndjson/.test(type)) this.read(this.learnIds(response));
    if (isPage && method !== 'GET') this.read(this.checkRedirect(response));
  }

  private read(work: Promise<void>): void {
    // A body is lost when its page goes away, and one that never ends must not hold up the step.
    const reading = Promise.race([work.catch(() => undefined), sleep(LONGEST_BODY_MS, undefined, { ref: false })]);
    this.reading.add(reading);
    void reading.then(() => this.reading.delete(reading));
  }

  private async learnIds(response: Response): Promise<void> {
    const { own, intent } = this.guard;
    const request = response.request();
    const answersCreate =
      intent === 'create' && request.method() === 'POST' && own.mentionedIn(request.postData() ?? '');
    const text = await response.text();
    if (response.ok() && (answersCreate || own.mentionedIn(text))) own.noteJson(jsonOrNothing(text), answersCreate);
  }

  private async checkRedirect(response: Response): Promise<void> {
    const { location, 'set-cookie': set = '' } = await response.allHeaders();
    const { cookie = '' } = await response.request().allHeaders();
    const newCookie = set.split('\n').some((line) => !cookie.includes(line.split(';')[0] ?? ''));
    if (location && !location.includes('?') && !newCookie) this.sessionMessage = true;
  }
}

function isTopLevel(request: Request): boolean {
  try {
    return request.frame().parentFrame() === null;
  } catch {
    return true; // The first request of a pop-up has no frame yet.
  }
}
