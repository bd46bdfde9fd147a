import { posix } from 'node:path';
import type { File } from '@babel/types';
import { CODE_EXTENSIONS, isCode, parseCode } from '../../project/parse-code';
import { withoutByteOrderMark } from '../../project/text-file';
import { expandAliases, readAliases, type Alias } from './aliases';
import { importsIn, type Import } from './imports';

const LINES_OF_IMPORTS = 60;

interface Parsed {
  text: string;
  tree?: File;
  error?: unknown;
  imports?: Import[];
}

/** One version of a project's files, each parsed when it is first needed. */
export class Sources {
  readonly files = new Map<string, string>();
  readonly aliases: Alias[];
  readonly #parsed = new Map<string, Parsed>();
  readonly #other?: Sources;

  /** Files that `other` has too are parsed once for both. */
  constructor(files: ReadonlyMap<string, string>, other?: Sources) {
    for (const [path, text] of files) this.files.set(path, withoutByteOrderMark(text).replaceAll('\r\n', '\n'));
    this.aliases = readAliases(this.files);
    this.#other = other;
  }

  /** Throws if the file has a syntax error. */
  tree(path: string): File {
    const { tree, error } = this.#parse(path);
    if (!tree) throw error;
    return tree;
  }

  /** Never throws: what a broken file imports decides whether its error is ours to report. */
  imports(path: string): Import[] {
    if (!isCode(path) || !this.files.has(path)) return [];
    const parsed = this.#parse(path);
    return (parsed.imports ??= parsed.tree ? importsIn(parsed.tree) : importsAtTop(parsed.text, path));
  }

  /** The file that an import means, or undefined for a package. */
  resolve(specifier: string, from: string): string | undefined {
    const targets = specifier.startsWith('.')
      ? [posix.join(posix.dirname(from), specifier)]
      : expandAliases(this.aliases, specifier, from);
    return targets.flatMap(spellings).find((path) => this.files.has(path));
  }

  #parse(path: string): Parsed {
    const text = this.files.get(path) ?? '';
    if (this.#other?.files.get(path) === text) return this.#other.#parse(path);
    let parsed = this.#parsed.get(path);
    if (parsed) return parsed;
    try {
      parsed = { text, tree: parseCode(text, path) };
    } catch (error) {
      parsed = { text, error };
    }
    this.#parsed.set(path, parsed);
    return parsed;
  }
}

function spellings(target: string): string[] {
  // TypeScript files are imported under the extension that they would compile to.
  const stem = isCode(target) ? target.slice(0, -posix.extname(target).length) : target;
  const stems = [stem, posix.join(target, 'index')];
  return [target, ...stems.flatMap((each) => CODE_EXTENSIONS.map((extension) => each + extension)), `${target}.json`];
}

function importsAtTop(text: string, path: string): Import[] {
  for (const lines = text.split('\n', LINES_OF_IMPORTS); lines.length > 0; lines.pop()) {
    try {
      return importsIn(parseCode(lines.join('\n'), path));
    } catch {
      continue;
    }
  }
  return [];
}
