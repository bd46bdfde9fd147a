import { Option, type Command } from 'commander';
import { parseDuration } from './duration';
import type { OutputFlags } from './output';
import { upTo, withSuiteOptions, type SuiteFlags } from './suite-options';

export interface SelfRepairFlags extends OutputFlags, SuiteFlags {
  baselineRuns: number;
  baselineMode: 'focus' | 'full';
  timeoutCap: number;
  rerunDelay: number;
  verifyRuns: number;
  concurrency: number;
  maxRounds: number;
  dryRun?: boolean;
}

export function defineSelfRepair(command: Command): Command {
  const forAgents = ['--worker-timeout <minutes>', '--model <name>', '--claude-bin <path>'];
  withSuiteOptions(command)
    .description('record fingerprints on a green suite, and heal the locators of a red one')
    .argument('[filters...]', "Playwright's file filters")
    .optionsGroup('Repairing:')
    .option('--dry-run', 'print the diff, and change no file')
    .option('--baseline-runs <n>', 'how often a failing test is run, to tell a flake from a break', upTo(100), 3)
    .addOption(
      new Option('--baseline-mode <mode>', 'whether only failing tests are run again, or all')
        .choices(['focus', 'full'])
        .default('focus'),
    )
    .addOption(
      new Option('--timeout-cap <duration>', 'the longest that one test may take')
        .argParser(parseDuration)
        .default(60_000, '60s'),
    )
    .addOption(
      new Option('--rerun-delay <duration>', 'a pause before tests are run again')
        .argParser((text) => (text === '0' ? 0 : parseDuration(text)))
        .default(0),
    )
    .option('--verify-runs <n>', 'green runs that a heal needs', upTo(100), 3)
    .option('--max-rounds <n>', 'how often verifying may start, each time without the heals that failed', upTo(100), 2)
    .option('--concurrency <n>', 'the most tests at once, if the config lets them overlap', upTo(256), 2)
    .optionsGroup('Options:')
    .action(async (filters: string[], flags: SelfRepairFlags) =>
      (await import('./self-repair.js')).selfRepairCommand(filters, flags),
    );
  for (const flag of forAgents) command.addOption(new Option(flag).hideHelp());
  return command;
}
