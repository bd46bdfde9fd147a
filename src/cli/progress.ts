import type { Progress } from '../project/progress';
import { formatDuration } from './duration';
import { printable } from './output';

const BAR_WIDTH = 20;
const REDRAW_MS = 250;
const CLEAR_LINE = '\r\x1b[K';

interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

export interface ProgressDisplay extends Progress {
  stop(): void;
}

/** A bar with an estimate on a terminal, plain lines elsewhere. */
export function showProgress(output: Output): ProgressDisplay {
  let redrawing: NodeJS.Timeout | undefined;
  const clear = (): unknown => redrawing && output.write(CLEAR_LINE);
  const stop = (): void => {
    clear();
    clearInterval(redrawing);
    redrawing = undefined;
  };
  return {
    stop,
    note(line) {
      clear();
      output.write(`  ${printable(line)}\n`);
    },
    stage(title, expectedMs) {
      stop();
      output.write(`${printable(title)}${expectedMs ? ` (about ${formatDuration(expectedMs)})` : ''}\n`);
      if (!output.isTTY || process.env.TERM === 'dumb') return;
      const started = Date.now();
      // A line that wraps cannot be drawn over.
      const draw = (): unknown =>
        output.write(CLEAR_LINE + statusLine(Date.now() - started, expectedMs).slice(0, (output.columns || 80) - 1));
      redrawing = setInterval(draw, REDRAW_MS).unref();
    },
  };
}

function statusLine(elapsedMs: number, expectedMs?: number): string {
  if (!expectedMs || elapsedMs >= expectedMs) return `  ${formatDuration(elapsedMs)} so far`;
  const bar = '█'.repeat(Math.floor((BAR_WIDTH * elapsedMs) / expectedMs)).padEnd(BAR_WIDTH, '░');
  return `  ${bar} about ${formatDuration(expectedMs - elapsedMs)} left`;
}
