import type { Browser, BrowserContext, CDPSession } from '@playwright/test';
import { OwnRecords } from './own-records';
import { bodyOf, type Paused } from './paused';
import { carries, isAppOrigin, judge, kindOfWrite, viewingKey, type Intent, type Rules, type Verdict } from './policy';
import { outgoing, type Outgoing } from './request';

export interface Judged {
  request: Outgoing;
  verdict: Verdict;
}

/**
 * Judges every request that a browser sends. It listens on the browser itself, because a route on a page or context
 * misses redirects, workers, and what a page sends while it unloads.
 */
export class Guard {
  own = new OwnRecords();
  /** When a page last opened a WebSocket. */
  socketOpenedAt = 0;
  private step: { intent: Intent; loadedPage?: boolean } = { intent: 'view' };
  private judged: Judged[] = [];

  private constructor(readonly rules: Rules) {}

  static async over(browser: Browser, rules: Rules): Promise<Guard> {
    const guard = new Guard(rules);
    const session = await browser.newBrowserCDPSession();
    // A request whose page has gone cannot be answered, and is not sent either.
    session.on('Fetch.requestPaused', (paused) => void guard.answer(session, paused).catch(() => undefined));
    await session.send('Fetch.enable', { patterns: [{ urlPattern: 'http*' }] });
    return guard;
  }

  get intent(): Intent {
    return this.step.intent;
  }

  /** Begins a step. */
  set intent(intent: Intent) {
    this.step = { intent };
  }

  async coverSockets(context: BrowserContext): Promise<void> {
    await context.routeWebSocket(/./, (socket) => {
      const server = socket.connectToServer();
      const loadedIn = this.step.loadedPage ? this.step : undefined;
      this.socketOpenedAt = Date.now();
      socket.onMessage((message) => {
        // Until the next step, a page that a link has loaded speaks for itself and not for the click.
        const intent = loadedIn === this.step ? 'view' : this.intent;
        if (this.releases(outgoing('WS', socket.url(), 'other', message.toString()), intent)) server.send(message);
      });
    });
  }

  /** The writes and the stopped requests since the last call. */
  take(): Judged[] {
    return this.judged.splice(0);
  }

  private async answer(session: CDPSession, paused: Paused): Promise<void> {
    const { requestId, frameId, resourceType, request } = paused;
    const sent = outgoing(request.method, request.url, resourceType === 'Document' ? 'page' : 'other', bodyOf(paused));
    if (sent.type === 'page' && !isAppOrigin(sent.url, this.rules)) {
      const target = await session.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined);
      if (target?.targetInfo.type !== 'page') sent.type = 'frame';
    }
    if (this.releases(sent)) await session.send('Fetch.continueRequest', { requestId });
    else await session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  }

  private releases(request: Outgoing, intent = this.intent): boolean {
    const verdict = judge(request, intent, this.rules, this.own);
    if (verdict.kind === 'viewing' || (verdict.kind === 'dropped' && intent === 'view'))
      this.rules.viewing.add(viewingKey(request));
    if (verdict.kind !== 'viewing' && verdict.kind !== 'read') this.judged.push({ request, verdict });
    if (verdict.kind === 'create') {
      this.own.noteCreate(request);
      (this.rules.creating ??= new Set()).add(kindOfWrite(request));
    }
    if (verdict.kind === 'read' && request.type === 'page') this.step.loadedPage = true;
    if (verdict.kind === 'session') this.noteSignIn(request);
    return verdict.kind !== 'held' && verdict.kind !== 'dropped';
  }

  private noteSignIn(request: Outgoing): void {
    const signingIn = (this.rules.signingIn ??= { kinds: new Set(), done: false });
    if (!signingIn.done) signingIn.kinds.add(kindOfWrite(request));
    signingIn.done ||= carries(request, this.rules.credentials?.password);
  }
}
