import type { MutateOptions } from '../mutate/options';
import { withProjectLock } from '../project/lock';
import { runCommand, type CommandResult } from './command';
import type { MutateFlags } from './mutate-options';
import { calibrationSummary, summary } from './mutate-summary';
import { playwrightArgs } from './suite-options';

export function mutateCommand(filters: string[], flags: MutateFlags): Promise<void> {
  return runCommand(flags, (context): Promise<CommandResult<unknown>> => {
    const { config: mutationsFile, budget: budgetMs, workers = flags.concurrency } = flags;
    const options: MutateOptions = {
      ...flags,
      ...context,
      mutationsFile,
      budgetMs,
      workers,
      playwrightArgs: playwrightArgs(filters, flags),
    };
    const work = async (): Promise<CommandResult<unknown>> => {
      if (flags.calibrate) {
        const calibration = await (await import('../mutate/custom/calibrate.js')).calibrate(options);
        return {
          data: { calibration },
          text: calibrationSummary(calibration),
          exitCode: calibration.every(({ ok }) => ok) ? 0 : 1,
        };
      }
      const data = flags.merge
        ? (await import('../mutate/report/merge.js')).mergeShards(context.root, filters, flags)
        : await (await import('../mutate/mutate.js')).mutate(options);
      return { data, text: summary(data), exitCode: data.failures.length ? 1 : 0 };
    };
    // Each shard writes a file of its own.
    return flags.shard ? work() : withProjectLock(context.root, work);
  });
}
