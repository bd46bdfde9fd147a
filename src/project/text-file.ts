import { existsSync, readFileSync } from 'node:fs';
import { AchillesError } from './errors';

/** The file's text, byte order mark included, or undefined when there is no such file. */
export function readTextFile(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return readFileSync(path, 'utf8');
  } catch (cause) {
    const problem = `Cannot read ${path} (${(cause as NodeJS.ErrnoException).code}).`;
    throw new AchillesError('BAD_FILE', problem, 'Check that it is a file and that you may read it.', { cause });
  }
}

export function withoutByteOrderMark(text: string): string {
  return text.replace(/^\uFEFF/, '');
}

export function lineEnding(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
