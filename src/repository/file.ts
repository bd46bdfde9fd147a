import { readFileSync } from 'node:fs';
import { findNodeAtLocation } from 'jsonc-parser';
import { AchillesError } from '../project/errors';
import { asJson, lineAt, syntaxTree } from '../project/json';
import { checkRepository, type RepositoryFile } from './format';
import { Flaw } from './shape';

export type { RepositoryEntry, RepositoryFile, RepositoryPage } from './format';

export function readRepository(path: string): RepositoryFile {
  return parseRepository(readText(path), path);
}

/** `path` only names the file in errors. */
export function parseRepository(text: string, path: string): RepositoryFile {
  try {
    return checkRepository(JSON.parse(asJson(text)));
  } catch (error) {
    // JSON.parse is the fast way to read, but only the tree knows lines.
    const tree = syntaxTree(text, path);
    if (!(error instanceof Flaw)) throw error;
    const line = lineAt(text, (findNodeAtLocation(tree, error.place.path) ?? tree).offset);
    throw new AchillesError('BAD_FILE', `${path}:${line}: ${error.place.owner}: ${error.message}`, error.remedy);
  }
}

function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (cause) {
    const problem = `${path}: the page repository cannot be read (${(cause as NodeJS.ErrnoException).code}).`;
    throw new AchillesError('BAD_FILE', problem, 'Check the path, or run `npx achilles init` to create it.', { cause });
  }
}
