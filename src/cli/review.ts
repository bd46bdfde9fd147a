import { matchElements } from '../repair/match-elements';
import { review, type Problem } from '../review';
import { runCommand } from './command';
import type { OutputFlags } from './output';

export function reviewCommand(flags: OutputFlags & { base: string }): Promise<void> {
  return runCommand(flags, async ({ root, signal }) => {
    const data = await review({ root, signal, base: flags.base, matchElements });
    return { data, text: summary(data.problems, flags.base), exitCode: data.problems.length > 0 ? 1 : 0 };
  });
}

function summary(problems: Problem[], base: string): string {
  if (problems.length === 0) return `No problems in the changes since ${base}.`;
  const lines = problems.map(({ rule, file, line, message }) => `${file}:${line}  ${rule}\n  ${message}`);
  return `${lines.join('\n')}\n\n${problems.length} ${problems.length === 1 ? 'problem' : 'problems'} in the changes since ${base}.`;
}
