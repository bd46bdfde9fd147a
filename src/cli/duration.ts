import { InvalidArgumentError } from 'commander';

const DURATION = /^(?:(\d+(?:\.\d+)?)h)?(?:(\d+(?:\.\d+)?)m)?(?:(\d+(?:\.\d+)?)s)?$/;
// Node's timers fire at once when they are set for more than about 24 days.
const LONGEST_MS = 24 * 3_600_000;

/** Milliseconds from `90s`, `2m`, `1m30s` or a bare number of seconds. */
export function parseDuration(text: string): number {
  const [, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(/^[\d.]+$/.test(text) ? `${text}s` : text) ?? [];
  const ms = Math.round(((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000);
  if (ms > 0 && ms <= LONGEST_MS) return ms;
  throw new InvalidArgumentError('Give a time above zero and up to 24h, such as 90s, 2m or 1m30s.');
}

export function formatDuration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${seconds % 60 ? `${seconds % 60}s` : ''}`;
}
