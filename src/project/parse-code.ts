import { extname } from 'node:path';
import { parse, type ParserPlugin } from '@babel/parser';
import type { File } from '@babel/types';
import { AchillesError } from './errors';

const EVERYWHERE: ParserPlugin[] = ['decorators', 'decoratorAutoAccessors', 'deprecatedImportAssert'];

// In a .ts file, `<T>value` is a cast and not an element.
const DIALECTS: Record<string, ParserPlugin[]> = {
  '.ts': ['typescript'],
  '.mts': ['typescript'],
  '.cts': ['typescript'],
  '.tsx': ['typescript', 'jsx'],
  '.js': ['jsx'],
  '.mjs': ['jsx'],
  '.cjs': ['jsx'],
  '.jsx': ['jsx'],
};

export const CODE_EXTENSIONS = Object.keys(DIALECTS);

export function isCode(fileName: string): boolean {
  return extname(fileName) in DIALECTS;
}

/** Parses JavaScript or TypeScript, as a module or as CommonJS. Offsets are those of `text`, byte order mark included. */
export function parseCode(text: string, fileName: string): File {
  try {
    // A hashbang is only legal at the very start, so behind a mark it becomes a comment of the same length.
    return parse(text.startsWith('\uFEFF#!') ? ` //${text.slice(3)}` : text, {
      sourceType: 'unambiguous',
      allowReturnOutsideFunction: true,
      allowUndeclaredExports: true,
      attachComment: false,
      plugins: [...(DIALECTS[extname(fileName)] ?? ['jsx']), ...EVERYWHERE],
    });
  } catch (cause) {
    const { loc, message } = cause as SyntaxError & { loc?: { line: number; column: number } };
    if (!loc) throw cause;
    const reason = message.replace(` (${loc.line}:${loc.column})`, '').replace(/\.$/, '');
    const problem = `${fileName}:${loc.line}: syntax error: ${reason}.`;
    throw new AchillesError('BAD_FILE', problem, 'Correct that line or the one before it.', { cause });
  }
}
