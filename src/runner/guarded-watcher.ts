import { Made } from '../guard/made';
import { isAppServer } from '../guard/policy';
import type { Rehearsal, RehearsalRules, Release } from '../guard/rehearsal';
import { outgoing, type Outgoing } from '../guard/request';
import { formatOf, headerOf, type AppRequest, type AppResponse, type Notice, type Ruling, type Watcher } from './job';

export interface Guarding {
  rehearsal: Rehearsal;
  rules: Omit<RehearsalRules, 'app'>;
  baseURL?: string;
  writer: string;
  /** The suite runs as its owner runs it. */
  green: boolean;
}

/** A request that the guard has let go. */
export interface Released {
  request: AppRequest;
  sent: Outgoing;
  kind: Exclude<Release['kind'], 'held' | 'dropped'>;
  namesRecord?: boolean;
  ofApp: boolean;
}

/** A watcher under the write guard. What extends it sees only the requests that the guard releases. */
export abstract class GuardedWatcher implements Watcher {
  /** Why a write was held before any test had failed. */
  held?: string;
  wrote = false;
  readonly ticks: { source: string; acted: boolean }[] = [];
  protected readonly made = new Made();
  protected test = '';
  private app?: URL;
  private readonly released = new Map<string, Released & { wanted: boolean }>();

  constructor(protected readonly guarding: Guarding) {
    const { baseURL = '' } = guarding;
    if (URL.canParse(baseURL)) this.app = new URL(baseURL);
  }

  protected abstract onRequest(released: Released): Ruling;
  protected abstract onResponse(released: Released, response: AppResponse): Promise<AppResponse | undefined>;

  notice(notice: Notice): void {
    if (notice.type === 'began') this.test = notice.test;
    if (notice.type === 'page' && notice.report.type === 'tick') this.ticks.push(notice.report);
    if (notice.type === 'calling' && notice.call.typed) this.made.noteTyped(notice.call.typed);
  }

  request(request: AppRequest): Ruling {
    const { rehearsal, rules, writer: name, green } = this.guarding;
    if (!URL.canParse(request.url, this.app?.href)) return 'send';
    const sent = this.outgoing(request);
    const app = (this.app ??= sent.url);
    // What a test sends by itself is not a press.
    const stage = green || request.type === 'api' ? 'green' : request.phase === 'cleanup' ? 'cleaning up' : 'changed';
    const release = rehearsal.judge(sent, { name, made: this.made, stage }, { ...rules, app });
    if (release.kind === 'held' && request.phase !== 'cleanup') this.held ??= release.why;
    if (release.kind === 'held' || release.kind === 'dropped') return 'block';

    const released = { ...release, request, sent, ofApp: isAppServer(sent.url, { ...rules, app }) };
    const ruling = this.onRequest(released);
    if (ruling !== 'send' && ruling !== 'read') return ruling;
    this.wrote ||= release.kind === 'write' || release.kind === 'create';
    if (release.kind === 'create') this.made.noteCreate(sent);
    if (request.type === 'socket' || (ruling === 'send' && !(this.made.any && released.ofApp))) return 'send';
    this.released.set(request.id, { ...released, wanted: ruling === 'read' });
    return 'read';
  }

  async response(request: AppRequest, response: AppResponse): Promise<AppResponse | undefined> {
    const released = this.released.get(request.id) ?? this.unjudged(request);
    this.released.delete(request.id);
    if (released.kind === 'create' && response.status < 400)
      this.made.noteAnswerToCreate(released.sent, headerOf(response, 'location'), response.body);
    if (this.made.any && response.body && /html|json/.test(formatOf(response) ?? ''))
      this.made.noteAnswer(response.body);
    return released.wanted ? this.onResponse(released, response) : undefined;
  }

  private outgoing({ method, url, type, body }: AppRequest): Outgoing {
    return outgoing(method, new URL(url, this.app).href, type === 'page' ? 'page' : 'other', body);
  }

  /** Scripts and style sheets are seen only when they arrive. */
  private unjudged(request: AppRequest): Released & { wanted: boolean } {
    const sent = this.outgoing(request);
    const ofApp = isAppServer(sent.url, { ...this.guarding.rules, app: this.app ?? sent.url });
    return { request, sent, kind: 'read', ofApp, wanted: true };
  }
}
