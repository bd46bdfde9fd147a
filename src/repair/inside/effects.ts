import type { BrowserContext, Frame } from '@playwright/test';
import type { Effect } from '../../element/fingerprint';
import { steadyRoute, withoutTyped } from '../../element/steady';
import { isTelemetry, soundsLikeSigningOut } from '../../guard/meaning';
import { isWrite } from '../../guard/rehearsal';
import { outgoing } from '../../guard/request';

const MOST_TEXTS = 8;

function routeOfFrame(frame: Frame): string {
  return frame.url().startsWith('http') ? steadyRoute(frame.url()) : '';
}

function someOf(texts: Iterable<string>): string[] | undefined {
  const sorted = [...new Set(texts)].sort();
  return sorted.length ? sorted : undefined;
}

/** Follows what an action does, up to the test's next action. */
export class Effects {
  /** What the app did wrong so far in this test. */
  errors: string[] = [];
  private open?: {
    frame: Frame;
    route: string;
    shown: string[];
    writes: string[];
    reads: string[];
    done: (effect: Effect) => void;
  };

  constructor(private readonly typed: string[]) {}

  routeOf(frame: Frame): string {
    return withoutTyped(routeOfFrame(frame), this.typed);
  }

  listenTo(context: BrowserContext): void {
    const named = (method: string, url: string): string =>
      `${method} ${withoutTyped(steadyRoute(url.replace(/#.*/, '')), this.typed)}`;
    context.on('request', (request) => {
      if (!/^(document|xhr|fetch|ping)$/.test(request.resourceType()) || !request.url().startsWith('http')) return;
      const sent = outgoing(request.method(), request.url(), 'other', request.postData() ?? '');
      const name = soundsLikeSigningOut(sent.url.pathname) ? 'a sign-out' : named(sent.method, request.url());
      if (!isTelemetry(sent)) this.open?.[isWrite(sent, {}) ? 'writes' : 'reads'].push(name);
    });
    context.on('response', (response) => {
      if (response.status() >= 500)
        this.errors.push(`${named(response.request().method(), response.url())} answers ${response.status()}`);
    });
    context.on('weberror', (error) =>
      this.errors.push(
        `an uncaught ${withoutTyped(String(error.error()).split('\n')[0] ?? '', this.typed).slice(0, 160)}`,
      ),
    );
  }

  async begin(frame: Frame, done: (effect: Effect) => void): Promise<void> {
    this.open = { frame, route: this.routeOf(frame), shown: await this.shown(frame), writes: [], reads: [], done };
  }

  /** Without `looks`, the page is gone, and only the requests are known. */
  async end(looks = true): Promise<void> {
    const { open } = this;
    this.open = undefined;
    if (!open) return;
    const route = this.routeOf(open.frame);
    const requests = { writes: someOf(open.writes), route: route === open.route ? undefined : route };
    // Where an action has written or has led elsewhere, that says enough.
    if (requests.writes || requests.route || !looks) return open.done(requests);
    const shown = await this.shown(open.frame);
    const onlyIn = (a: string[], b: string[]): string[] | undefined =>
      someOf(a.filter((text) => !b.includes(text)).slice(0, MOST_TEXTS));
    open.done({ reads: someOf(open.reads), appeared: onlyIn(shown, open.shown), vanished: onlyIn(open.shown, shown) });
  }

  private shown(frame: Frame): Promise<string[]> {
    return frame.evaluate((typed) => window.__achilles?.shownNow(typed) ?? [], this.typed).catch(() => []);
  }
}
