import { createHash } from 'node:crypto';
import stringify from 'fast-json-stable-stringify';

/** A short name for plain data, the same on every machine. */
export function digest(value: unknown, length = 12): string {
  return createHash('sha256')
    .update(typeof value === 'string' ? value : stringify(value))
    .digest('hex')
    .slice(0, length);
}
