import { fileURLToPath } from 'node:url';

const FRAME = /^ {4}at (?:async )?(?:[^(/\\]*? \()?(.+):(\d+):(\d+)\)?$/;

export function locationOf(frame: string): { file: string; line: number; column: number } | undefined {
  const [, file, line, column] = FRAME.exec(frame) ?? [];
  if (!file) return undefined;
  return { file: file.startsWith('file:') ? fileURLToPath(file) : file, line: Number(line), column: Number(column) };
}
