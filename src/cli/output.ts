import { inspect, stripVTControlCharacters } from 'node:util';
import { AchillesError } from '../project/errors';
import { redact, redactedJson } from '../project/redact';

export interface OutputFlags {
  json?: boolean;
  verbose?: boolean;
}

/** Text from the app must neither show a secret nor drive the terminal. */
export function printable(text: string): string {
  return redact(stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, ''));
}

/** Text from the app or from a test must not begin a line of its own. */
export function oneLine(text: string): string {
  return text.replace(/\s*\p{Cc}\s*/gu, ' ');
}

export function printResult(flags: OutputFlags, data: unknown, text: string): void {
  if (flags.json) printJson(data);
  else process.stdout.write(`${printable(text).trimEnd()}\n`);
}

export function printError(flags: OutputFlags, error: unknown): void {
  const known = error instanceof AchillesError;
  const message = error instanceof Error ? error.message : String(error);
  const summary = known ? message : `Unexpected error: ${message}\nRun again with --verbose to see where.`;
  process.stderr.write(`${printable(flags.verbose ? inspect(error, { depth: 4 }) : summary)}\n`);
  if (flags.json) printJson({ error: known ? { code: error.code, message } : { code: 'UNEXPECTED', message } });
}

export function printJson(data: unknown): void {
  process.stdout.write(`${redactedJson(data, 2)}\n`);
}
