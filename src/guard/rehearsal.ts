import { isId } from '../element/generated';
import { ANY_ID, isIdKey } from '../element/route';
import { isPassing, steadyText } from '../element/steady';
import { groupBy } from '../project/group-by';
import { isLoopback } from '../project/loopback';
import type { Made } from './made';
import {
  isAboutSigningIn,
  isDestructive,
  isHeartbeat,
  isReadByPost,
  isSafeMethod,
  isTelemetry,
  operationOf,
  soundsLikeSigningOut,
} from './meaning';
import { PRIMARY_KEY, SELECTION_KEY } from './own-records';
import { isAppServer, isDeclaredRead, remote, type Rules } from './policy';
import { segmentsOf, type Outgoing } from './request';

export type RehearsalRules = Pick<Rules, 'app' | 'origins' | 'reads' | 'allowWrites'>;

export type Release =
  | { kind: 'read' | 'session' | 'create' | 'write'; namesRecord?: boolean }
  /** Stopped, as it was in the green run. */
  | { kind: 'dropped' }
  | { kind: 'held'; why: string };

/** Who is writing. */
export interface Writer {
  /** The test, or its serial group. */
  name: string;
  made: Made;
  /** `green` is the suite as its owner runs it. The others may press the wrong thing. */
  stage: 'green' | 'changed' | 'cleaning up';
}

function shapeOf(request: Outgoing, made: Made): { kind: string; records: string[] } {
  const isRecord = (segment: string): boolean => isId(segment) || isPassing(segment) || made.isNamedIn(segment);
  const segments = segmentsOf(request.url).map((segment) => segment.replace(/\.json$/, ''));
  const named = request.fields
    .filter(([key]) => PRIMARY_KEY.test(key) || SELECTION_KEY.test(key) || isIdKey(key))
    .flatMap(([, value]) => value.split(','))
    .filter((value) => value !== '0' && isId(value));
  const operations = operationOf(request)
    .slice(1)
    .filter((operation) => !request.url.searchParams.has(operation) && !made.isNamedIn(operation));
  const route = segments.map((segment) => (isRecord(segment) ? ANY_ID : segment)).join('/');
  // A link that signs out may become a form.
  const method = soundsLikeSigningOut(route) ? 'sign out' : request.method;
  return {
    kind: [method, isLoopback(request.url) ? '' : request.url.host, route, ...operations.map(steadyText)].join(' '),
    records: [...segments.filter(isRecord), ...named],
  };
}

export function isWrite(request: Outgoing, rules: Pick<Rules, 'reads'>): boolean {
  if (isHeartbeat(request) || isDeclaredRead(request, rules) || isReadByPost(request)) return false;
  return !isSafeMethod(request) || isDestructive(request);
}

/** The writes of a suite's green run. A changed run may repeat them, on the same records or on its own. */
export class Rehearsal {
  private readonly kinds = new Set<string>();
  private readonly byWriter = new Set<string>();
  private readonly heldWhenGreen = new Set<string>();

  /** For a later run, by writer: each kind of write, and each existing record that it went to. */
  get saved(): Record<string, string[]> {
    const byName = groupBy([...this.byWriter].sort(), (known) => known.split(' ', 1)[0] ?? '');
    return Object.fromEntries(
      [...byName].map(([name, all]) => [name, all.map((known) => known.slice(name.length + 1))]),
    );
  }

  restore(saved: Record<string, string[]>): void {
    for (const [name, all] of Object.entries(saved)) {
      for (const known of all) this.byWriter.add(`${name} ${known}`);
      for (const known of all.filter((kind) => kind.endsWith(' '))) this.kinds.add(known.slice(0, -1));
    }
  }

  judge(request: Outgoing, { name, made, stage }: Writer, rules: RehearsalRules): Release {
    const { method, url } = request;
    if (!isWrite(request, rules) || (isSafeMethod(request) && !isAppServer(url, rules))) return { kind: 'read' };
    if (isTelemetry(request) && !isLoopback(url)) return { kind: 'dropped' };
    const { kind, records } = shapeOf(request, made);
    const isSignIn = isAboutSigningIn(request) && !isDestructive(request) && isAppServer(url, rules) && !records.length;
    if (!isLoopback(url) && !rules.allowWrites && !isSignIn) {
      if (stage === 'green') this.heldWhenGreen.add(kind);
      return stage !== 'green' && this.heldWhenGreen.has(kind)
        ? { kind: 'dropped' }
        : { kind: 'held', why: remote(url) };
    }

    // A client may make up the id of what it creates.
    const madeUp = (id: string): boolean =>
      !/^\d+$/.test(id) && request.fields.some(([key, value]) => PRIMARY_KEY.test(key) && value === id);
    const creates =
      /^(POST|WS)$/.test(method) &&
      !isDestructive(request) &&
      !segmentsOf(url)
        .slice(-2)
        .some((segment) => made.has(segment));
    const known = (id: string): string => `${name} ${kind} ${id}`;
    const foreign = records.filter(
      (id) => !this.byWriter.has(known(id)) && !made.has(id) && !(creates && madeUp(id) && !url.href.includes(id)),
    );
    if (stage === 'green') {
      this.kinds.add(kind);
      for (const id of ['', ...foreign]) this.byWriter.add(known(id));
    } else {
      const aimless = !records.length;
      const rehearsed = aimless && isDestructive(request) ? this.byWriter.has(known('')) : this.kinds.has(kind);
      const what = method === 'WS' ? 'a WebSocket message' : `${method} ${url.pathname}`;
      if (foreign.length) return { kind: 'held', why: `${what} names a record that the green run did not change` };
      if (!rehearsed && !isSignIn && (aimless || stage !== 'cleaning up'))
        return { kind: 'held', why: `the green run never sent ${what}` };
    }
    return { kind: isSignIn ? 'session' : creates ? 'create' : 'write', namesRecord: records.length > 0 };
  }
}
