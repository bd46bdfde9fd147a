import MagicString from 'magic-string';
import { groupBy } from '../../project/group-by';
import { readTextFile } from '../../project/text-file';

/** A change to a file, by offsets into its text as it was read. */
export interface Edit {
  file: string;
  start: number;
  end: number;
  before: string;
  after: string;
}

export function overlaps(a: Edit, b: Edit): boolean {
  return a.file === b.file && a.start < b.end && b.start < a.end;
}

export function isSameEdit(a: Edit, b: Edit): boolean {
  return overlaps(a, b) && a.start === b.start && a.end === b.end && a.after === b.after;
}

/** The text of each file before and after. Nothing if a file no longer has what an edit replaces. */
export function applyEdits(edits: Edit[]): Map<string, { before: string; after: string }> | undefined {
  const files = new Map<string, { before: string; after: string }>();
  for (const [file, own] of groupBy(edits, (edit) => edit.file)) {
    const before = readTextFile(file) ?? '';
    const text = new MagicString(before);
    if (own.some(({ start, end, before: old }) => before.slice(start, end) !== old)) return undefined;
    for (const { start, end, after } of own) text.update(start, end, after);
    files.set(file, { before, after: text.toString() });
  }
  return files;
}
