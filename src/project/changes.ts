import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { AchillesError } from './errors';

/** Edits to a project's files that can all be undone, so that a failed command leaves nothing half-written. */
export class Changes {
  /** The files written and not removed since, relative to the root. */
  written: string[] = [];
  private readonly originals = new Map<string, { content: Buffer; mode: number } | undefined>();
  private readonly madeFolders: string[] = [];

  constructor(private readonly root: string) {}

  write(relativePath: string, text: string): void {
    this.change(relativePath, (path) => {
      this.makeFolder(dirname(path));
      writeFileAtomic.sync(path, text);
    });
    if (!this.written.includes(relativePath)) this.written.push(relativePath);
  }

  remove(relativePath: string): void {
    this.change(relativePath, (path) => rmSync(path, { force: true }));
    this.written = this.written.filter((path) => path !== relativePath);
  }

  rollBack(): void {
    for (const [path, original] of this.originals) {
      if (original) writeFileAtomic.sync(path, original.content, { mode: original.mode });
      else rmSync(path, { force: true });
    }
    // A folder may have gained somebody else's file in the meantime.
    for (const folder of this.madeFolders.splice(0).reverse()) {
      if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    }
    this.originals.clear();
    this.written = [];
  }

  private change(relativePath: string, apply: (path: string) => void): void {
    const path = join(this.root, relativePath);
    try {
      const original = existsSync(path) ? { content: readFileSync(path), mode: statSync(path).mode } : undefined;
      apply(path);
      if (!this.originals.has(path)) this.originals.set(path, original);
    } catch (cause) {
      throw new AchillesError(
        'BAD_FILE',
        `Cannot change ${relativePath} (${(cause as NodeJS.ErrnoException).code}).`,
        'Check that you may write there, and that no other file or folder is in the way.',
        { cause },
      );
    }
  }

  private makeFolder(folder: string): void {
    if (existsSync(folder)) return;
    this.makeFolder(dirname(folder));
    mkdirSync(folder);
    this.madeFolders.push(folder);
  }
}
