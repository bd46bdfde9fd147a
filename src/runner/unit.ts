import { groupBy } from '../project/group-by';
import type { Suite, SuiteTest } from './suite';

/** The least that can be run on its own: a test, or a whole serial group. */
export interface Unit {
  id: string;
  tests: [SuiteTest, ...SuiteTest[]];
  /** The tests before it in its file, where they run in order. It may turn out to need them. */
  earlier: SuiteTest[];
}

export function fileKeyOf({ project, spec, workerKind }: SuiteTest): string {
  return JSON.stringify([project, spec, workerKind]);
}

/** The projects that must have passed before this one runs, in an order in which they can run. */
export function projectsBefore(suite: Suite, project: string): string[] {
  return (suite.projects[project]?.dependencies ?? []).flatMap((name) => [...projectsBefore(suite, name), name]);
}

export function unitsOf(tests: SuiteTest[]): Unit[] {
  return [...groupBy(tests, fileKeyOf).values()].flatMap((file) =>
    [...groupBy(file, ({ id, serialGroup }) => serialGroup ?? id).values()].map((group) => {
      const members = group as Unit['tests'];
      const [first] = members;
      return { id: first.id, tests: members, earlier: first.parallel ? [] : file.slice(0, file.indexOf(first)) };
    }),
  );
}
