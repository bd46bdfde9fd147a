import { digest } from '../../project/digest';
import { fetchOrigins, type FindOrigin } from './origins';
import { withMutants, withProbes } from './rewrite';
import type { Served } from './served';
import { analyse, type Analysis } from './sites';
import { isLibrary, isVendorPath, librariesByComment } from './vendor';

/** A script of this size with no map may have libraries in it. */
const SMALLEST_BUNDLE = 100_000;
/** Parsing more would hold up the page for longer than a test waits. */
const LARGEST_SCRIPT = 10_000_000;
const NOTHING: Analysis = { sites: [], strings: new Map() };

export interface Script extends Analysis {
  number: number;
  /** Absent for one inside a page. */
  path?: string;
  /** Only some of its pieces are the app's, and nothing in it says which. */
  mixed: boolean;
  probed?: string;
}

function inPlace({ url, code, inline }: Served): FindOrigin {
  if (!inline) return ({ line, column }) => ({ file: url.pathname.slice(1), line, column, source: code });
  const file = `${inline.route.replace(/^\/|\/$/g, '') || 'index'} (page)`;
  return ({ line, column }) => ({
    file,
    line: inline.line + line - 1,
    column: line === 1 ? inline.column + column : column,
    source: inline.page,
  });
}

async function read(served: Served): Promise<Omit<Script, 'number'>> {
  const { url, code, mapHeader, inline } = served;
  const path = inline ? undefined : url.pathname;
  if (isVendorPath(path ?? '') || code.length > LARGEST_SCRIPT) return { ...NOTHING, path, mixed: false };
  const originOf = inline ? undefined : await fetchOrigins(url, code, mapHeader);
  if (originOf) return { ...analyse({ code, originOf, mapped: true, name: '' }), path, mixed: false };
  const isLibraryAt = librariesByComment(code);
  const isBundle = code.length >= SMALLEST_BUNDLE;
  if (!isLibraryAt && isLibrary(path ?? '', code, isBundle)) return { ...NOTHING, path, mixed: false };
  // The hash in a file's name changes with each build.
  const name = path?.replace(/[.-](?=[\w-]*[\dA-Z])[\w-]{8,}(?=(\.\w+)+$)/, '');
  return {
    ...analyse({ code, originOf: inPlace(served), mapped: false, name, isLibraryAt }),
    path,
    mixed: isBundle && !isLibraryAt,
  };
}

/** The scripts that the app served in the green run, each read once. */
export class Catalogue {
  readonly scripts: Script[] = [];
  private readonly byCode = new Map<string, Promise<Script>>();

  async probed(served: Served): Promise<string | undefined> {
    const key = digest(served.code);
    const script = this.byCode.get(key) ?? this.add(served);
    this.byCode.set(key, script);
    return (await script).probed;
  }

  /** A script that differs on each request is read anew, and has the mutant if it still has that code. */
  async mutated(served: Served, ids: string[]): Promise<string | undefined> {
    const { sites } = await (this.byCode.get(digest(served.code)) ?? read(served));
    const wanted = sites.filter(({ id }) => ids.includes(id));
    return wanted.length ? withMutants(served.code, wanted) : undefined;
  }

  private async add(served: Served): Promise<Script> {
    const found = await read(served);
    const number = this.scripts.length;
    const script = {
      ...found,
      number,
      probed: found.sites.length ? withProbes(served.code, found.sites, number) : undefined,
    };
    this.scripts.push(script);
    return script;
  }
}
