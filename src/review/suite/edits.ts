import { posix } from 'node:path';
import { isCode } from '../../project/parse-code';
import { definesAliases } from './aliases';
import { isRepository, pagesIn } from './repositories';
import type { Sources } from './sources';

interface Place {
  file: string;
  source: string;
}

/** Where two versions of a project differ as text. */
export class Edits {
  /** Those that were changed, added or deleted. */
  readonly files: string[];
  readonly #edited: Set<string>;
  readonly #growth = new Map<string, number>();

  constructor(
    readonly before: Sources,
    readonly after: Sources,
  ) {
    const paths = new Set([...before.files.keys(), ...after.files.keys()]);
    this.files = [...paths].filter((path) => before.files.get(path) !== after.files.get(path)).sort();
    this.#edited = new Set(this.files);
  }

  touches(file: string): boolean {
    return this.#edited.has(file);
  }

  /** The edited files hold this code more often than they did. */
  added({ file, source }: Place): boolean {
    return this.touches(file) && this.#growthOf(source) > 0;
  }

  removed({ file, source }: Place): boolean {
    return this.touches(file) && this.#growthOf(source) < 0;
  }

  /** Words by which code may depend on an edit without importing it: the names of pages, data files and aliases. */
  mentions(): string[] {
    return this.files
      .filter((file) => !isCode(file))
      .flatMap((file) => {
        const texts = [this.before.files.get(file), this.after.files.get(file)];
        if (definesAliases(file)) {
          const [old, now] = [this.before.aliases, this.after.aliases];
          return JSON.stringify(old) === JSON.stringify(now)
            ? []
            : old.map(({ pattern }) => pattern.split('*')[0] ?? '');
        }
        if (!texts.some((text) => isRepository(file, text))) return posix.basename(file);
        const [old = [], now = []] = texts.map((text) => pagesIn(file, text));
        const kept = new Set(now.map((page) => JSON.stringify(page)));
        return (old.length > 0 ? old.filter((page) => !kept.has(JSON.stringify(page))) : now).map(({ name }) => name);
      });
  }

  #growthOf(source: string): number {
    const count = ({ files }: Sources): number =>
      this.files.reduce((sum, file) => sum + (files.get(file) ?? '').split(source).length - 1, 0);
    const growth = this.#growth.get(source) ?? count(this.after) - count(this.before);
    this.#growth.set(source, growth);
    return growth;
  }
}
