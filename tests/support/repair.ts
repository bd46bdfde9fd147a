import type { RepairResult } from '../../src/repair/result';
import type { Outcome, ScratchProject } from './project';

export type Repaired = Outcome &
  RepairResult & { outcomes: Record<string, string>; of(title: string): RepairResult['tests'][number] | undefined };

export async function selfRepair(project: ScratchProject, args: string[] = []): Promise<Repaired> {
  const outcome = await project.node([
    'node_modules/.bin/achilles-self-repair',
    '--json',
    '--verify-runs=1',
    '--baseline-runs=2',
    ...args,
  ]);
  const result = JSON.parse(outcome.stdout) as RepairResult;
  if (!result.tests) throw new Error(outcome.stderr);
  return {
    ...outcome,
    ...result,
    outcomes: Object.fromEntries(result.tests.map(({ title, outcome: own }) => [title, own])),
    of: (title) => result.tests.find((test) => test.title === title),
  };
}
