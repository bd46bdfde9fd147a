import { AnyMap, isIgnored, originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { Position } from 'acorn';
import { isVendorPath } from './vendor';

const MAP_COMMENT = /\/\/[#@] sourceMappingURL=(\S+)\s*$/;
const FETCH_MS = 10_000;

/** Where a piece of served code was written. Lines count from 1 and columns from 0. */
export interface Origin {
  file: string;
  line: number;
  column: number;
  source?: string;
}

export type FindOrigin = (at: Position) => Origin | undefined;

function pathOf(source: string): string {
  const path =
    URL.canParse(source) && /^(https?|file):/.test(source) ? decodeURIComponent(new URL(source).pathname) : source;
  return path
    .replace(/^[\w-]+:\/\/[^/]*\//, '')
    .replace(/\?.*/, '')
    .replace(/^(\.{0,2}\/|@fs\/)+/, '');
}

/** Nothing for code that a bundler or a library wrote. */
function originsIn(map: TraceMap): FindOrigin {
  const files = new Map<string, Pick<Origin, 'file' | 'source'> | undefined>();
  for (const source of map.resolvedSources) {
    const file = pathOf(source);
    const isOwn = !isVendorPath(file) && !isIgnored(map, source);
    files.set(source, isOwn ? { file, source: sourceContentFor(map, source) ?? undefined } : undefined);
  }
  return (at) => {
    const { source, line, column } = originalPositionFor(map, at);
    const file = source === null ? undefined : files.get(source);
    return file && line !== null ? { ...file, line, column } : undefined;
  };
}

/** Nothing if the script names no map, or the app does not serve it. */
export async function fetchOrigins(url: URL, code: string, header: string): Promise<FindOrigin | undefined> {
  const address = header || MAP_COMMENT.exec(code.slice(code.lastIndexOf('sourceMappingURL=') - '//# '.length))?.[1];
  if (!address || !URL.canParse(address, url.href)) return undefined;
  const mapUrl = new URL(address, url);
  const isInline = mapUrl.protocol === 'data:';
  if (!isInline && mapUrl.origin !== url.origin) return undefined;
  try {
    const response = await fetch(mapUrl, { signal: AbortSignal.timeout(FETCH_MS), redirect: 'error' });
    return originsIn(new AnyMap(await response.text(), isInline ? url.href : mapUrl.href));
  } catch {
    return undefined;
  }
}
