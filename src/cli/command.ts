import { loadEnvironment } from '../project/environment';
import { AchillesError } from '../project/errors';
import type { Progress } from '../project/progress';
import { printError, printResult, type OutputFlags } from './output';
import { showProgress } from './progress';

const EXIT_CANNOT_RUN = 2;
const EXIT_INTERRUPTED = 130;
// Under npx, one Ctrl-C arrives twice: from the terminal, and forwarded by npm.
const SAME_KEYPRESS_MS = 1_000;

export interface CommandContext {
  root: string;
  signal: AbortSignal;
  progress: Progress;
}

export interface CommandResult<T> {
  /** What `--json` prints. */
  data: T;
  text: string;
  exitCode?: 0 | 1 | 2;
}

/** Runs a command's work under the contract that all commands share: output, errors, exit codes and Ctrl-C. */
export async function runCommand<T>(
  flags: OutputFlags,
  work: (context: CommandContext) => Promise<CommandResult<T>>,
): Promise<void> {
  const root = process.cwd();
  const progress = showProgress(process.stderr);
  const signal = stopSignal();
  try {
    loadEnvironment(root);
    const { data, text, exitCode = 0 } = await work({ root, signal, progress }).finally(() => progress.stop());
    signal.throwIfAborted();
    printResult(flags, data, text);
    process.exitCode = exitCode;
  } catch (thrown) {
    // Whatever fails while the work unwinds is only a consequence of stopping it.
    const error: unknown = signal.aborted ? signal.reason : thrown;
    printError(flags, error);
    process.exitCode =
      error instanceof AchillesError && error.code === 'INTERRUPTED' ? EXIT_INTERRUPTED : EXIT_CANNOT_RUN;
  }
}

/** Aborts on Ctrl-C, and on a stray exception, which would otherwise end the process before it can clean up. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  let firstInterrupt: number | undefined;
  const interrupt = (): void => {
    firstInterrupt ??= Date.now();
    if (Date.now() - firstInterrupt > SAME_KEYPRESS_MS) process.exit(EXIT_INTERRUPTED);
    controller.abort(new AchillesError('INTERRUPTED', 'Interrupted.', 'Run the command again when you are ready.'));
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  process.on('uncaughtException', (error) => controller.abort(error));
  return controller.signal;
}
