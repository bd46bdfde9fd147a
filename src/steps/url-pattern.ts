import { unescape } from 'node:querystring';

const ANY = ':id';
const ANY_ORIGIN = 'http://origin.invalid';

export function matchesPath(pattern: string, url: string): boolean {
  return sameSegments(new URL(pattern, ANY_ORIGIN).pathname, new URL(url).pathname);
}

/** The path is equal, the pattern's query parameters are present, and so is its hash if it has one. */
export function matchesUrl(pattern: string, url: string): boolean {
  const wanted = new URL(pattern, ANY_ORIGIN);
  const actual = new URL(url);
  return (
    sameRoute(wanted.pathname + wanted.search, actual.pathname + actual.search) &&
    (!pattern.includes('#') || sameRoute(wanted.hash.slice(1), actual.hash.slice(1)))
  );
}

function sameRoute(pattern: string, route: string): boolean {
  const [wantedPath, wantedQuery] = split(pattern);
  const [path, query] = split(route);
  return (
    sameSegments(wantedPath, path) &&
    [...wantedQuery].every(([name, value]) => (value === ANY ? query.has(name) : query.getAll(name).includes(value)))
  );
}

function split(route: string): [path: string, query: URLSearchParams] {
  const [path = '', ...query] = route.split('?');
  return [path, new URLSearchParams(query.join('?'))];
}

function sameSegments(pattern: string, path: string): boolean {
  const wanted = pattern.split('/');
  const segments = path.split('/');
  return (
    wanted.length === segments.length &&
    segments.every((segment, index) =>
      wanted[index] === ANY ? segment !== '' : unescape(segment) === unescape(wanted[index] ?? ''),
    )
  );
}
