import { posix } from 'node:path';
import type { Change } from '../change';
import { assertionsOf } from '../playwright/traced-test';
import { field, stringOf, type Value } from '../trace/value';

const SNAPSHOT_PATH = /\.[cm]?[jt]sx?-snapshots\/|(^|\/)__screenshots__\/|\.aria\.ya?ml$/;
// Where a config's own template puts them, the folder usually still has the spec's name.
const IN_FOLDER_OF_SPEC = /\.(spec|test)\.[cm]?[jt]sx?\//;

/** The snapshot files that were changed or deleted. One that only moved is neither. */
export function changedSnapshots({ edits, tests }: Change): string[] {
  const { before, after } = edits;
  const named = tests
    .flatMap((test) => assertionsOf(test.before))
    .filter(({ name }) => /Snapshot|Screenshot/.test(name))
    .flatMap(
      ({ claim }) =>
        stringOf(field(claim.options, 'name') ?? (claim.expected[0] && lastPiece(claim.expected[0]))) ?? [],
    );
  const added = edits.files.filter((file) => !before.files.has(file));
  return edits.files.filter((file) => {
    const old = before.files.get(file);
    const isSnapshot = SNAPSHOT_PATH.test(file) || IN_FOLDER_OF_SPEC.test(file) || named.includes(posix.basename(file));
    const moved = !after.files.has(file) && added.some((each) => after.files.get(each) === old);
    return old !== undefined && isSnapshot && !moved;
  });
}

function lastPiece(name: Value): Value | undefined {
  return name.kind === 'array' ? name.items.at(-1) : name;
}
