import { isId } from '../element/generated';
import { pathPattern } from '../element/route';
import type { Credentials } from '../project/environment';
import { escapeRegExp } from '../project/escape-reg-exp';
import { isLoopback } from '../project/loopback';
import { MARKER } from '../project/marker';
import type { Settings } from '../project/settings';
import {
  isAboutAccount,
  isAboutSigningIn,
  isDestructive,
  isHeartbeat,
  isReadByPost,
  isSafeMethod,
  isTelemetry,
  operationOf,
  soundsLikeDeleting,
  soundsLikeEditing,
  soundsLikeSettings,
  soundsLikeSigningOut,
} from './meaning';
import type { OwnRecords } from './own-records';
import { segmentsOf, type Outgoing } from './request';

/**
 * What the current step means to do.
 * `view` loads a page. `try` presses an unknown control. `sealed` presses one that sounds destructive.
 * `create` submits a marked record, `refuse` one that is meant to be refused, and `own` changes a record so created.
 */
export type Intent = 'view' | 'try' | 'sealed' | 'create' | 'refuse' | 'own' | 'sign-in' | 'sign-out';

export interface Rules extends Pick<Settings, 'origins' | 'reads' | 'avoid'> {
  app: URL;
  allowWrites?: boolean;
  credentials?: Credentials;
  /** Requests that pages sent when they were merely loaded. */
  viewing: Set<string>;
  /** The kinds of request with which marked records were created. Only these may be sent to be refused. */
  creating?: Set<string>;
  /** The kinds of request that the first sign-in made up to sending the password. */
  signingIn?: { kinds: Set<string>; done: boolean };
}

export type Verdict =
  | { kind: 'read' | 'viewing' | 'session' | 'create' | 'write' }
  /** Stopped, and no loss to the journey. */
  | { kind: 'dropped' }
  | { kind: 'held'; why: string };

const STATIC_FILE = /\.(m?js|css|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|otf|tsx?|jsx|vue|svelte|wasm)$/i;
const held = (why: string): Verdict => ({ kind: 'held', why });

export function viewingKey({ method, url, fields }: Outgoing): string {
  return JSON.stringify([method, url.origin, url.pathname, fields]);
}

/** Whether pages of this URL are the app's. `localhost` and `127.0.0.1` on one port are one server. */
export function isAppOrigin(url: URL, { app, origins = [] }: Pick<Rules, 'app' | 'origins'>): boolean {
  const origin = url.origin.replace(/^ws/, 'http');
  if (origin === app.origin || origins.some((other) => new URL(other).origin === origin)) return true;
  return /^(http|ws)/.test(url.protocol) && isLoopback(url) && isLoopback(app) && url.port === app.port;
}

/** A page's scripts may also call an API on another port of the app's own host. */
export function isAppServer(url: URL, rules: Pick<Rules, 'app' | 'origins'>): boolean {
  return isAppOrigin(url, rules) || url.hostname === rules.app.hostname || (isLoopback(url) && isLoopback(rules.app));
}

function matchesWildcard(pattern: string, text: string): boolean {
  return new RegExp(`^${pattern.split('*').map(escapeRegExp).join('.*')}$`).test(text);
}

export const AVOIDED = 'it is under "avoid" in achilles.config.json';

export function isAvoided({ pathname, hash }: URL, { avoid = [] }: Rules): boolean {
  return avoid.some((pattern) => matchesWildcard(pattern, pathname) || matchesWildcard(pattern, pathname + hash));
}

export function isDeclaredRead({ method, url }: Outgoing, { reads = [] }: Pick<Rules, 'reads'>): boolean {
  const spellings = [url.pathname, url.origin + url.pathname].map((path) => `${method} ${path}`);
  return reads.some((pattern) => spellings.some((text) => matchesWildcard(pattern, text)));
}

export function carries({ fields }: Outgoing, secret: string | undefined): boolean {
  return fields.some(([, value]) => value === secret);
}

function isMarked({ url, body }: Outgoing): boolean {
  return MARKER.test(url.href) || MARKER.test(body);
}

export function kindOfWrite(request: Outgoing): string {
  const [, ...operation] = operationOf(request);
  return [request.method, pathPattern(request.url.pathname), ...operation].join(' ');
}

function isCreate(request: Outgoing, intent: Intent, { creating }: Rules): boolean {
  if (!isMarked(request) && !(intent === 'refuse' && creating?.has(kindOfWrite(request)))) return false;
  if (isDestructive(request) || isAboutAccount(request.url.pathname)) return false;
  const segments = segmentsOf(request.url);
  if (segments.some((segment) => MARKER.test(segment))) return true;
  if (request.method !== 'POST' && request.method !== 'WS') return false;
  const operation = operationOf(request);
  const [, ...named] = operation;
  const ofSettings = soundsLikeSettings(
    segments.findLast((segment) => !/^save$/i.test(segment)),
    ...named,
  );
  const existing = request.fields.some(([key, value]) => /^_?(id|pk)$/i.test(key) && /^[1-9]\d{0,9}$/.test(value));
  const ofRecord = request.method === 'POST' && (isId(segments.at(-1) ?? '') || existing);
  return !ofRecord && !ofSettings && !soundsLikeEditing(...operation);
}

function judgeRead(request: Outgoing, intent: Intent, rules: Rules, own: OwnRecords): Verdict {
  const { url, type } = request;
  if (type === 'other' && STATIC_FILE.test(url.pathname)) return { kind: 'read' };
  if (!isAppServer(url, rules)) return { kind: 'read' };
  const polled = type === 'other' && rules.viewing.has(viewingKey(request));
  if (polled || (type === 'other' && intent === 'view')) return { kind: 'viewing' };
  if (intent === 'sealed') return held('its name sounds destructive, and it calls the server');
  if (intent === 'create' && isMarked(request) && !mayWrite(url, rules)) return held(remote(url));
  if (url.href === rules.app.href || !isDestructive(request) || isDeclaredRead(request, rules)) return { kind: 'read' };
  if (intent === 'sign-out' && mayWrite(url, rules) && !soundsLikeDeleting(...operationOf(request)))
    return { kind: 'session' };
  if (intent === 'own' && mayWrite(url, rules) && own.addresses(request)) return { kind: 'write' };
  return held(`GET ${url.pathname} sounds destructive`);
}

export function mayWrite(url: URL, rules: Rules): boolean {
  return isLoopback(url) || (!!rules.allowWrites && isAppServer(url, rules));
}

export function remote(url: URL): string {
  return `it writes to ${url.host}, which is not this machine (see --allow-writes)`;
}

function isSignIn(request: Outgoing, intent: Intent, rules: Rules): boolean {
  if (!isAppServer(request.url, rules) || isDestructive(request)) return false;
  const renews =
    /\/(refresh|renew)([-_]?token)?\/?$|\/token\/?$/i.test(request.url.pathname) && isAboutSigningIn(request);
  if (intent !== 'sign-in') return renews && intent === 'view';
  if (isAboutSigningIn(request) || carries(request, rules.credentials?.password)) return true;
  // The first of two steps sends the name alone. Once signed in, pages send it for reasons of their own.
  const named = carries(request, rules.credentials?.user) || isMarked(request);
  return named && (!rules.signingIn?.done || rules.signingIn.kinds.has(kindOfWrite(request)));
}

function judgeWrite(request: Outgoing, intent: Intent, rules: Rules, own: OwnRecords): Verdict {
  const { method, url, type } = request;
  const what = method === 'WS' ? 'a WebSocket message' : `${method} ${url.pathname}`;
  if (isSignIn(request, intent, rules)) return { kind: 'session' };
  const loading = intent === 'view' || intent === 'sign-in' || intent === 'sign-out';
  const repeated = rules.viewing.has(viewingKey(request));
  if (method === 'WS' && (repeated || (loading && !isDestructive(request)))) return { kind: 'viewing' };
  if (isTelemetry(request) && !isMarked(request)) return { kind: 'dropped' };
  if (!mayWrite(url, rules)) return loading || repeated ? { kind: 'dropped' } : held(remote(url));
  if (intent === 'sign-out' && (soundsLikeSigningOut(...operationOf(request)) || isAboutSigningIn(request))) {
    return { kind: 'session' };
  }
  if (repeated || (loading && type === 'other' && !isDestructive(request))) return { kind: 'viewing' };
  if (carries(request, rules.credentials?.password)) return held(`${what} could change the signed-in account`);
  if ((intent === 'create' || intent === 'refuse') && isCreate(request, intent, rules)) return { kind: 'create' };
  if ((intent === 'own' || intent === 'create') && own.addresses(request)) return { kind: 'write' };
  return held(`it sends ${what}, which may change existing data`);
}

export function judge(request: Outgoing, intent: Intent, rules: Rules, own: OwnRecords): Verdict {
  const { url, type } = request;
  if (type !== 'other' && !isAppOrigin(url, rules)) {
    return type === 'frame' && isSafeMethod(request)
      ? { kind: 'dropped' }
      : held(`it leaves the app for ${url.origin}`);
  }
  if (!isAppServer(url, rules) && carries(request, rules.credentials?.password)) {
    return held(`it sends the password to ${url.origin}`);
  }
  if (isAppServer(url, rules) && isAvoided(url, rules)) {
    return type === 'other' && isSafeMethod(request) ? { kind: 'dropped' } : held(AVOIDED);
  }
  if (isSafeMethod(request)) return judgeRead(request, intent, rules, own);
  if (isHeartbeat(request) || isDeclaredRead(request, rules)) return { kind: 'read' };
  if (isReadByPost(request) && intent !== 'sealed') return { kind: 'read' };
  return judgeWrite(request, intent, rules, own);
}
