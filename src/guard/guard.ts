import type { Browser, BrowserContext, CDPSession } from '@playwright/test';
import { OwnRecords } from './own-records';
import { carries, isAppOrigin, judge, kindOfWrite, viewingKey, type Intent, type Rules, type Verdict } from './policy';
import { outgoing, type Outgoing } from './request';

export interface Judged {
  request: Outgoing;
  verdict: Verdict;
}

interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { method: string; url: string; postData?: string; postDataEntries?: { bytes?: string }[] };
}

/**
 * Judges every request that a browser sends. It listens on the browser itself, because a route on a page or context
 * misses redirects, workers, and what a page sends while it unloads.
 */
export class Guard {
  intent: Intent = 'view';
  own = new OwnRecords();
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

  async coverSockets(context: BrowserContext): Promise<void> {
    await context.routeWebSocket(/./, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        if (this.releases(outgoing('WS', socket.url(), 'other', message.toString()))) server.send(message);
      });
    });
  }

  /** The writes and the stopped requests since the last call. */
  take(): Judged[] {
    return this.judged.splice(0);
  }

  private async answer(session: CDPSession, { requestId, frameId, resourceType, request }: Paused): Promise<void> {
    const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
    const sent = outgoing(
      request.method,
      request.url,
      resourceType === 'Document' ? 'page' : 'other',
      parts && Buffer.concat(parts).toString(),
    );
    if (sent.type === 'page' && !isAppOrigin(sent.url, this.rules)) {
      const target = await session.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined);
      if (target?.targetInfo.type !== 'page') sent.type = 'frame';
    }
    if (this.releases(sent)) await session.send('Fetch.continueRequest', { requestId });
    else await session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  }

  private releases(request: Outgoing): boolean {
    const verdict = judge(request, this.intent, this.rules, this.own);
    if (verdict.kind === 'viewing') this.rules.viewing.add(viewingKey(request));
    else if (verdict.kind !== 'read') this.judged.push({ request, verdict });
    if (verdict.kind === 'create') {
      this.own.noteCreate(request);
      (this.rules.creating ??= new Set()).add(kindOfWrite(request));
    }
    if (verdict.kind === 'session') this.noteSignIn(request);
    return verdict.kind !== 'held' && verdict.kind !== 'dropped';
  }

  private noteSignIn(request: Outgoing): void {
    const signingIn = (this.rules.signingIn ??= { kinds: new Set(), done: false });
    if (!signingIn.done) signingIn.kinds.add(kindOfWrite(request));
    signingIn.done ||= carries(request, this.rules.credentials?.password);
  }
}
