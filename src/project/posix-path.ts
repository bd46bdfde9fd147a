import { relative, sep } from 'node:path';

/** A file's path as it is shown and stored: from the project's root, and the same on every system. */
export function posixPath(root: string, file: string): string {
  return relative(root, file).replaceAll(sep, '/');
}
