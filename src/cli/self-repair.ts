import pluralize from 'pluralize';
import { LOCK_FILE } from '../element/lock';
import { withProjectLock } from '../project/lock';
import { repair } from '../repair/repair';
import { byCause, tally } from '../repair/report';
import type { RepairResult } from '../repair/result';
import { runCommand } from './command';
import { oneLine } from './output';
import type { SelfRepairFlags } from './self-repair-options';
import { playwrightArgs } from './suite-options';

function summary(result: RepairResult, dryRun = false): string {
  const sections = byCause(result).map(([heading, tests]) =>
    [
      `${heading}:`,
      ...tests.flatMap(({ title, file, line, outcome, reason }) => [
        `  ${outcome}: ${oneLine(title)} (${file}:${line})`,
        `      ${oneLine(reason)}`,
      ]),
    ].join('\n'),
  );
  const { diff, changedFiles, recorded, report } = result;
  const ending = [
    tally(result),
    dryRun
      ? 'No file was changed.'
      : `${LOCK_FILE} has the fingerprints of ${pluralize('locator', recorded, true)}. Commit it.`,
    ...(changedFiles.length ? [`Changed: ${changedFiles.join(', ')}`] : []),
    `Report: ${report}`,
  ];
  return [...sections, ...(dryRun && diff ? [diff.trimEnd()] : []), ending.join('\n')].join('\n\n');
}

export function selfRepairCommand(filters: string[], flags: SelfRepairFlags): Promise<void> {
  return runCommand(flags, async (context) => {
    const { timeoutCap: timeoutCapMs, rerunDelay: rerunDelayMs, dryRun } = flags;
    const options = {
      ...flags,
      ...context,
      timeoutCapMs,
      rerunDelayMs,
      playwrightArgs: playwrightArgs(filters, flags),
    };
    const data = await withProjectLock(context.root, () => repair(options));
    const left = data.tests.filter(
      ({ outcome }) =>
        !(outcome === 'already-green' || outcome === 'known-defect' || (outcome === 'healed' && !dryRun)),
    );
    const isDown =
      left.some(({ cause }) => cause === 'environment') && left.every(({ outcome }) => outcome === 'unresolved');
    return { data, text: summary(data, dryRun), exitCode: isDown ? 2 : left.length ? 1 : 0 };
  });
}
