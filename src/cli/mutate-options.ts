import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Shard } from '../mutate/options';
import { parseDuration } from './duration';
import type { OutputFlags } from './output';
import { upTo, withSuiteOptions, type SuiteFlags } from './suite-options';

const MOST_WORKERS = 256;

export interface MutateFlags extends OutputFlags, SuiteFlags {
  config?: string;
  auto?: boolean;
  only?: string[];
  calibrate?: boolean;
  repeat: number;
  workers?: number;
  concurrency?: number;
  maxMutants?: number;
  seed: string;
  budget?: number;
  shard?: Shard;
  merge?: boolean;
  isolate?: boolean;
  cache: boolean;
  minScore?: number;
  baseline?: string;
  updateBaseline?: boolean;
}

function percentage(text: string): number {
  const value = /^\d+(\.\d+)?%?$/.test(text) ? parseFloat(text) : NaN;
  // 0.8 may mean 80, and as a percentage it would let anything pass.
  if (value === 0 || (value >= 1 && value <= 100)) return value;
  throw new InvalidArgumentError('Give a percentage from 1 to 100, such as 80.');
}

function shard(text: string): Shard {
  const [index = 0, total = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= total) return { index, total };
  throw new InvalidArgumentError('Give the shard and their number, such as 2/4.');
}

function ids(text: string, earlier: string[] = []): string[] {
  const given = text
    .split(',')
    .map((id) => id.trim())
    .filter(Boolean);
  if (given.length) return [...earlier, ...given];
  throw new InvalidArgumentError('Give one id, or several with commas between them.');
}

export function defineMutate(command: Command): Command {
  return withSuiteOptions(command)
    .description('break the app in the browser, one fault at a time, and name what no test notices')
    .argument('[filters...]', "Playwright's file filters or, with --merge, the shards' files")
    .optionsGroup('Mutants:')
    .option('--config <file>', 'hand-written mutants (default: .achilles/mutations.mjs)')
    .option('--auto', 'add the generated mutants to the hand-written ones')
    .option('--only <ids>', 'only these mutants, with commas between them', ids)
    .option('--max-mutants <n>', 'judge a sample of this size, with no time limit', upTo(Infinity))
    .option('--seed <text>', 'which sample', '1')
    .option('--budget <duration>', 'how long to judge generated mutants (default: 5m)', parseDuration)
    .option('--calibrate', 'check each appliedWhen, and give no verdicts')
    .optionsGroup('Running:')
    .option('-j, --workers <n>', "how many tests run at once (default: the Playwright config's)", upTo(MOST_WORKERS))
    .addOption(new Option('--concurrency <n>', 'the same as --workers').argParser(upTo(MOST_WORKERS)))
    .option('--repeat <n>', 'a test counts as failing in a strict majority of n runs', upTo(100), 1)
    .option('--isolate', 'the slow reference: a new Playwright for each mutant, and real timeouts')
    .option('--no-cache', 'reuse no verdict from an earlier run')
    .addOption(
      new Option('--shard <i/n>', 'judge one part of the mutants')
        .argParser(shard)
        .conflicts(['merge', 'updateBaseline']),
    )
    .addOption(new Option('--merge', 'join the results of shards, and run nothing').conflicts('calibrate'))
    .optionsGroup('Failing CI:')
    .option('--min-score <percent>', 'exit 1 below this score, and not for each survivor', percentage)
    .option('--baseline <file>', 'known survivors, which do not fail the run (default: achilles.survivors.json)')
    .option('--update-baseline', 'accept the survivors of this run')
    .optionsGroup('Options:')
    .action(async (filters: string[], flags: MutateFlags) =>
      (await import('./mutate.js')).mutateCommand(filters, flags),
    );
}
