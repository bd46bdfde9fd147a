import { isCode } from '../project/parse-code';
import { compareAssertions, type AssertionChanges } from './compare/assertions';
import type { IsSameElement } from './compare/subjects';
import { pairTests } from './compare/tests';
import { showFilters, type Config } from './playwright/config';
import { Suite } from './playwright/suite';
import type { TracedTest } from './playwright/traced-test';
import { affectedFiles } from './suite/affected';
import { configsIn } from './suite/membership';
import { Edits } from './suite/edits';
import type { Sources } from './suite/sources';
import { object } from './trace/value';

/** A test as it is now. A new one has no `before`. */
export interface TestChange extends AssertionChanges {
  before?: TracedTest;
  after: TracedTest;
}

export interface ConfigChange {
  before: Config;
  after: Config;
}

/** What the rules judge. It holds only the tests that the edited files can affect. */
export interface Change {
  tests: TestChange[];
  deleted: TracedTest[];
  configs: ConfigChange[];
  edits: Edits;
}

export function describeChange(oldSources: Sources, newSources: Sources, isSameElement: IsSameElement): Change {
  const edits = new Edits(oldSources, newSources);
  if (edits.files.length === 0) return { tests: [], deleted: [], configs: [], edits };
  const [old, now] = [new Suite(oldSources), new Suite(newSources)];
  for (const file of edits.files)
    if (isCode(file) && newSources.files.has(file) && old.includes(file)) newSources.tree(file);
  const configs = pairConfigs(old, now);
  const selectsOthers = configs.some(({ before, after }) => showFilters(before) !== showFilters(after));
  const mentions = edits.mentions();
  const files = new Set(
    [oldSources, newSources].flatMap((sources) => [
      ...(selectsOthers ? sources.files.keys() : affectedFiles(sources, edits.files, mentions)),
    ]),
  );
  const [after = [], before = []] = [now, old].map((suite) => [...files].flatMap((file) => suite.tests(file)));
  const pairing = pairTests(before, after);
  const versions: [TracedTest | undefined, TracedTest][] = [
    ...pairing.pairs,
    ...[...pairing.after].map((test): [undefined, TracedTest] => [undefined, test]),
    ...edits.files.flatMap((file) => uncalledFunctions(old, now, file)),
  ];
  const tests = versions.map(([before, after]) => ({
    before,
    after,
    ...compareAssertions(before, after, isSameElement),
  }));
  return { tests, deleted: [...pairing.before], configs, edits };
}

function pairConfigs(old: Suite, now: Suite): ConfigChange[] {
  const [after = [], before = []] = [now, old].map((suite) =>
    configsIn(suite.sources).map((file) => ({ file, value: suite.defaultExport(file) })),
  );
  const added = after.filter(({ file }) => !old.sources.files.has(file));
  // With no config, Playwright's defaults apply.
  const none = ({ file }: Config): Config => ({ file, value: object() });
  if (before.length === 0) return added.map((config) => ({ before: none(config), after: config }));
  return before.map((config) => ({
    before: config,
    after: after.find(({ file }) => file === config.file) ?? added[0] ?? none(config),
  }));
}

/** A function that no test is seen to call may still run, as a global set-up does. */
function uncalledFunctions(old: Suite, now: Suite, file: string): [TracedTest | undefined, TracedTest][] {
  const known = old.functions(file);
  return [...now.functions(file)]
    .filter(([name, current]) => !(known.get(name) ?? current).isCalled)
    .map(([name, current]) => [known.get(name)?.trace(), current.trace()]);
}
