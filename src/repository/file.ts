import { readFileSync } from 'node:fs';
import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { AchillesError } from '../project/errors';
import { checkRepository, type RepositoryFile } from './format';
import { Flaw } from './shape';

export type { RepositoryEntry, RepositoryFile, RepositoryPage } from './format';

export function readRepository(path: string): RepositoryFile {
  return parseRepository(readText(path), path);
}

/** `path` only names the file in errors. */
export function parseRepository(text: string, path: string): RepositoryFile {
  try {
    return checkRepository(JSON.parse(withoutBom(text)));
  } catch (error) {
    // JSON.parse is the fast way to read, but only the tree knows lines.
    const tree = syntaxTree(text, path);
    if (!(error instanceof Flaw)) throw error;
    const line = lineAt(text, (findNodeAtLocation(tree, error.place.path) ?? tree).offset);
    throw new AchillesError('BAD_FILE', `${path}:${line}: ${error.place.owner}: ${error.message}`, error.remedy);
  }
}

/** Offsets in the tree are offsets in `text`. */
export function syntaxTree(text: string, path: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(withoutBom(text), errors, { disallowComments: true });
  const [first] = errors;
  if (tree && !first) return tree;
  const reason = (first ? printParseErrorCode(first.error) : 'ValueExpected').replace(/\B[A-Z]/g, ' $&').toLowerCase();
  throw new AchillesError(
    'BAD_FILE',
    `${path}:${lineAt(text, first?.offset ?? 0)}: not valid JSON: ${reason}.`,
    'Correct that line or the one before it. JSON allows no comments and no trailing commas.',
  );
}

function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (cause) {
    const problem = `${path}: the page repository cannot be read (${(cause as NodeJS.ErrnoException).code}).`;
    throw new AchillesError('BAD_FILE', problem, 'Check the path, or run `npx achilles init` to create it.', { cause });
  }
}

function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, ' ');
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
