import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { posixPath } from '../project/posix-path';
import { readTextFile } from '../project/text-file';
import { reviewChanges } from '../review';
import type { Suite } from '../runner/suite';
import type { Files } from './verify';

/** What `achilles review` has against an edit. The heal itself has shown that the element is the same. */
export function objectionTo(
  root: string,
  { configFile, imports }: Suite,
  repositories: string[],
): (files: Files) => string | undefined {
  const own = [configFile ?? [], Object.entries(imports).flat(2), repositories, join(root, 'tsconfig.json')]
    .flat()
    .filter((file) => existsSync(file));
  const before = new Map(own.map((file) => [posixPath(root, file), readTextFile(file) ?? '']));
  return (files) => {
    const after = new Map([
      ...before,
      ...[...files].map(([file, text]): [string, string] => [posixPath(root, file), text.after]),
    ]);
    const [problem] = reviewChanges(before, after, { isSameElement: () => true }).problems;
    return problem && `review refuses it (${problem.rule}): ${problem.message.replace(/\.$/, '')}`;
  };
}
