import { afterEach, expect, test, vi } from 'vitest';
import { showProgress } from '../../src/cli/progress';

afterEach(() => vi.useRealTimers());

test('a terminal gets a bar with an estimate, which is cleared at the end', () => {
  vi.useFakeTimers().stubEnv('TERM', 'xterm');
  const written: string[] = [];
  const progress = showProgress({ isTTY: true, write: (text) => written.push(text) });

  progress.stage('Exploring', 120_000);
  vi.advanceTimersByTime(30_000);
  expect(written.at(-1)).toBe('\r\x1b[K  █████░░░░░░░░░░░░░░░ about 1m30s left');
  vi.advanceTimersByTime(95_000);
  expect(written.at(-1)).toBe('\r\x1b[K  2m5s so far');

  progress.stop();
  vi.advanceTimersByTime(1_000);
  expect(written.at(-1)).toBe('\r\x1b[K');
});
