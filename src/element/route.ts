import { MARKER } from '../project/marker';
import { isId } from './generated';

/** What stands for any one id in a pattern, here and in `steps.verifyUrl`. */
export const ANY_ID = ':id';

export function pathPattern(path: string): string {
  return path
    .split('/')
    .map((segment) => (isId(segment) || MARKER.test(segment) ? ANY_ID : segment))
    .join('/');
}

/** The hash counts as a place of its own, whether it is a route or a section. */
function hashParts(url: URL): { path: string; query: string } {
  const [path = '', query = ''] = url.hash.split('?');
  return { path: /^#!?\/?$/.test(path) ? '' : path, query };
}

/** The path and the hash path with `:id` for each id, and no query: `/orders/:id#/lines`. */
export function routeOf(address: string): string {
  const url = new URL(address);
  // Some apps keep their state in the hash with no question mark: `#charts&filter=loss`.
  return pathPattern(url.pathname) + pathPattern(hashParts(url).path.replace(/&[^/&=]+=.*/, ''));
}

const ID_KEY = /(^|[_-])(id|pk|uuid)s?($|[_-])|[a-z]Ids?$/;
const PASSING_KEY =
  /^(_.{0,2}$|utm_)|token|csrf|nonce|session|^(t|ts|time|timestamp|state|next|redirect\w*|return\w*)$/i;

export function isIdKey(key: string): boolean {
  return ID_KEY.test(key);
}

function isIdParameter(key: string, value: string): boolean {
  return MARKER.test(value) || (isId(value) && (isIdKey(key) || value.length > 3));
}

function queryPattern(query: string): string {
  const kept = [...new URLSearchParams(query)].filter(([key, value]) => value && !PASSING_KEY.test(key));
  const parts = kept.map(
    ([key, value]) => `${encodeURIComponent(key)}=${isIdParameter(key, value) ? ANY_ID : encodeURIComponent(value)}`,
  );
  return parts.length ? `?${parts.join('&')}` : '';
}

/** The URL without its origin, with `:id` for each id and without parameters that differ from visit to visit. */
export function urlPattern(address: string): string {
  const url = new URL(address);
  const hash = hashParts(url);
  const hashQuery = queryPattern(hash.query);
  const hashPath = pathPattern(hash.path) || (hashQuery ? (url.hash.split('?')[0] ?? '') : '');
  return pathPattern(url.pathname) + queryPattern(url.search) + hashPath + hashQuery;
}

/** The URL without its origin. */
export function localUrl(address: string): string {
  const { pathname, search, hash } = new URL(address);
  return pathname + search + hash;
}
