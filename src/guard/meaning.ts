import { vocabulary, wordsOf } from '../element/words';
import { segmentsOf, type Outgoing } from './request';
import { isHeartbeatMessage } from './heartbeat';

export const soundsLikeDeleting = vocabulary(
  'delete, del, remove, destroy, trash, discard, erase, löschen, entfernen, supprimer, eliminar, borrar, excluir, ' +
    'elimina, verwijderen, usuń, удалить, 削除, 删除',
);
export const soundsLikeSigningOut = vocabulary(
  'logout, log out, logoff, log off, signout, sign out, sign off, abmelden, déconnexion, se déconnecter, cerrar sesión, ログアウト',
);
const soundsDrastic = vocabulary(
  'wipe, purge, reset, clear, truncate, drop, flush, nuke, empty, prune, cleanup, clean up, kill, terminate, shutdown, ' +
    'restart, reboot, revoke, ban, suspend, deactivate, unsubscribe, unpublish, refund, restore, revert, rollback, ' +
    'regenerate, impersonate, uninstall, unlink, disconnect, reseed, start over, start fresh',
);
const soundsLikeSwitching = vocabulary(
  'activate, enable, disable, block, unblock, unban, publish, approve, reject, cancel, toggle, mark, vote, upvote, downvote',
);
const soundsLikeViewing = vocabulary(
  'filter, filters, sort, sorting, search, selection, zoom, drop down, drag and drop, drop zone',
);

/** Whether a label says that it destroys or ends something. "Clear filters" does not. */
export function soundsDestructive(...texts: (string | undefined)[]): boolean {
  return texts.some(
    (text) =>
      soundsLikeDeleting(text) || soundsLikeSigningOut(text) || (soundsDrastic(text) && !soundsLikeViewing(text)),
  );
}

/** Whether a link or a URL says that following it changes something. Nothing holds a GET back but this. */
export function soundsLikeAnAction(...texts: (string | undefined)[]): boolean {
  return soundsDestructive(...texts) || texts.some((text) => soundsLikeSwitching(text) && !soundsLikeViewing(text));
}

export const soundsLikeEditing = vocabulary('edit, update, change, rename, modify, replace, move, merge, set');
export const soundsLikeSettings = vocabulary(
  'settings, setting, preferences, prefs, profile, account, config, configuration, options, password, passwd, me',
);
export const soundsLikeCreating = vocabulary('add, new, create, compose, write, insert');
const soundsLikeSigningIn = vocabulary(
  'login, log in, signin, sign in, auth, authenticate, authorize, oauth, oauth2, oidc, sso, saml, session, sessions, token',
);
const soundsLikeTelemetry = vocabulary(
  'analytics, telemetry, track, tracking, collect, metrics, rum, vitals, csp report',
);
const TELEMETRY_HOST =
  /(^|\.)(google-analytics|doubleclick|sentry|segment|mixpanel|amplitude|hotjar|posthog|plausible|nr-data|datadoghq|clarity)\./;

/** Keys under which a request names the operation that it asks for. */
const OPERATION_KEY = /^(|action|op|operation|operationName|cmd|command|do|method|intent|task|event|type|mode|fn)$/i;
const QUERY_DOCUMENT = /^\s*(query\b|fragment\b|mutation\b|\{)/;

function graphQlDocuments({ fields }: Outgoing): string[] {
  return fields.filter(([key, value]) => key === 'query' && QUERY_DOCUMENT.test(value)).map(([, value]) => value);
}

function mutationNames(request: Outgoing): string[] {
  const mutations = graphQlDocuments(request).filter((document) => /\bmutation\b/.test(document));
  return mutations.map((document) =>
    document
      .replace(/"(\\.|[^"\\])*"/g, '')
      .replace(/\([^)]*\)/g, '')
      .split('{', 2)
      .join(' '),
  );
}

/** The parts of a request that say what it does: its path, and the operation that its parameters name. */
export function operationOf(request: Outgoing): string[] {
  const named = request.fields
    .filter(([key, value]) => OPERATION_KEY.test(key) && value.length < 60)
    .map(([, value]) => value);
  const flags = [...request.url.searchParams.keys()];
  return [segmentsOf(request.url).join(' / '), ...named, ...flags, ...mutationNames(request)];
}

export function isDestructive(request: Outgoing): boolean {
  // `/archive` lists old things, and `/notes/3/archive` puts one away.
  const actsOnRecord =
    /\d\/(archive|close|complete|done|like|pay|send|accept|decline)\b|\/(archive|close|complete)\/\d{1,3}\/?$/;
  return (
    request.method === 'DELETE' ||
    soundsLikeAnAction(...operationOf(request)) ||
    actsOnRecord.test(request.url.pathname)
  );
}

const READING_ENDPOINT = /^_?m?(search|query|find|lookup|suggest|suggestions|autocomplete|typeahead)$/i;
const READING_VERBS = new Set(['get', 'list', 'search', 'find', 'fetch', 'query', 'count']);
const SEARCH_KEY = /^(q|search|term|keywords?)$/i;
const BESIDE_A_SEARCH = /^(page|per_?page|size|limit|offset|sort|order|filter|_?token|.*csrf.*|authenticity_token)$/i;

/** A read that is sent by POST: a GraphQL query, a search, or a call such as `getOrders`. */
export function isReadByPost(request: Outgoing): boolean {
  if (request.method !== 'POST') return false;
  const documents = graphQlDocuments(request);
  if (documents.length) return !documents.some((document) => /\bmutation\b/.test(document));
  const operation = operationOf(request);
  const query = request.fields.filter(([key]) => /^(query|sql)$/i.test(key)).map(([, value]) => value);
  const changes = [...operation, ...query];
  if (soundsLikeAnAction(...changes) || soundsLikeEditing(...changes) || soundsLikeCreating(...changes)) return false;
  const last = segmentsOf(request.url).at(-1) ?? '';
  const rpc = request.fields.find(([key]) => key === 'method')?.[1] ?? last;
  const [verb = '', ...rest] = wordsOf(rpc.split('.').at(-1) ?? '');
  if (READING_ENDPOINT.test(last) || (READING_VERBS.has(verb) && (rest.length > 0 || rpc.includes('.')))) return true;
  const keys = request.fields.map(([key]) => key);
  return (
    keys.some((key) => SEARCH_KEY.test(key)) && keys.every((key) => SEARCH_KEY.test(key) || BESIDE_A_SEARCH.test(key))
  );
}

export function isSafeMethod(request: Outgoing): boolean {
  return ['GET', 'HEAD', 'OPTIONS'].includes(request.method) && mutationNames(request).length === 0;
}

export function isTelemetry(request: Outgoing): boolean {
  const last = segmentsOf(request.url).slice(-2).join(' ');
  const { hostname, pathname } = request.url;
  return (
    !isDestructive(request) &&
    (TELEMETRY_HOST.test(hostname) || soundsLikeTelemetry(last) || /\/(ping|heartbeat|keep-?alive)\b/.test(pathname))
  );
}

export function isHeartbeat({ method, body }: Outgoing): boolean {
  return method === 'WS' && isHeartbeatMessage(body);
}

export function isAboutSigningIn(request: Outgoing): boolean {
  const last = segmentsOf(request.url).slice(-2).join(' ');
  return (
    soundsLikeSigningIn(last, ...mutationNames(request)) ||
    request.fields.some(([key]) => /^(password|passwd|pass|pwd)$/i.test(key))
  );
}

/** Whether a path lies in the signed-in user's own account. `/accounts` is a list like any other. */
export function isAboutAccount(path: string): boolean {
  return /(^|[/#])(account|profile|me|my[-_]?account|security|user[-_/](settings|preferences))([/.?]|$)/i.test(path);
}
