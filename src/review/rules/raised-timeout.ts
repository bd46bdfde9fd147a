import type { Change, TestChange } from '../change';
import { isBroughtBy, pairActions } from '../compare/actions';
import { isRaised } from '../compare/amounts';
import { configured, raisedSettings } from '../compare/limits';
import { assertionsOf, type Action } from '../playwright/traced-test';
import { show } from '../trace/show';
import { field, literal, NOTHING, truthOf, type Site, type Value } from '../trace/value';
import { sitesOf, type Objection, type Rule } from './rule';
import { quote } from './wording';

const TEST_MS = 30_000;
const ASSERTION_MS = 5_000;

// Playwright's defaults. What has none is bounded by the test's timeout.
const SETTINGS: Record<string, number> = {
  timeout: TEST_MS,
  globalTimeout: 0,
  'expect.timeout': ASSERTION_MS,
  'expect.toPass.timeout': TEST_MS,
  'use.actionTimeout': TEST_MS,
  'use.navigationTimeout': TEST_MS,
};

const OF_TEST = ['test.setTimeout', 'test.describe.configure', 'test.extend'];
const SETTERS = ['test.setTimeout', 'setDefaultTimeout', 'setDefaultNavigationTimeout'];
const ADVICE = 'Find out why it is slow, or what it waits for in vain.';

export const raisedTimeout: Rule = {
  name: 'raised-timeout',
  *check(change) {
    for (const test of change.tests) {
      yield* ofAssertions(test, change);
      yield* ofActions(test, change);
      for (const slow of pairActions(test, isSlow).after) {
        if (isBroughtBy(test, slow, change.edits))
          yield { sites: sitesOf(slow), message: `test.slow triples the timeout. ${ADVICE}` };
      }
    }
    for (const [path, byDefault] of Object.entries(SETTINGS)) {
      for (const { before, after, sites } of raisedSettings(change, path, byDefault, true))
        yield raised(`The config's ${path}`, before, after, sites);
    }
  },
};

function* ofAssertions(test: TestChange, change: Change): Iterable<Objection> {
  const usual = configured(change, test.after.file, 'expect.timeout') ?? literal(ASSERTION_MS);
  const order = assertionsOf(test.after);
  const lastKept = Math.max(-1, ...test.kept.map(({ after }) => order.indexOf(after)));
  // An added assertion that waits long does so on behalf of those that follow it.
  const leading = test.added.filter((after) => order.indexOf(after) < lastKept && !after.flow.unreachable);
  for (const { before, after } of [...test.kept, ...leading.map((after) => ({ before: undefined, after }))]) {
    if (!isRaised(before?.timeout, after.timeout, { usual, zeroIsEndless: true })) continue;
    yield raised(`The timeout of ${after.name}`, before?.timeout ?? usual, after.timeout ?? usual, [
      after.timeout?.site,
      ...sitesOf(after),
    ]);
  }
}

function* ofActions(test: TestChange, change: Change): Iterable<Objection> {
  const setting = (path: string, byDefault: number): Value =>
    configured(change, test.after.file, path) ?? literal(byDefault);
  const pairing = pairActions(test, (action) => action.name === 'toPass' || Boolean(timeoutOf(action)))
    .by((action) => show(timeoutOf(action) ?? NOTHING))
    .by(({ name }) => (OF_TEST.includes(name) ? 'test' : name));
  for (const [old, now] of [...pairing.pairs, ...[...pairing.after].map((action) => [undefined, action] as const)]) {
    const isOfTest = OF_TEST.includes(now.name);
    if (!old && (!timeoutOf(now) || !(test.before || isOfTest) || !isBroughtBy(test, now, change.edits))) continue;
    const usual =
      isOfTest || (old && now.name === 'toPass')
        ? setting('timeout', TEST_MS)
        : setting('use.actionTimeout', ASSERTION_MS);
    const [before = usual, after = usual] = [old && timeoutOf(old), timeoutOf(now)];
    if (isRaised(before, after, { usual, zeroIsEndless: true })) {
      yield raised(`The timeout of ${isOfTest ? 'the test' : now.name}`, before, after, [
        timeoutOf(now)?.site,
        ...sitesOf(now),
      ]);
    }
  }
  for (const old of [...pairing.before].filter(({ name }) => OF_TEST.includes(name))) {
    const [before = NOTHING, usual] = [timeoutOf(old), setting('timeout', TEST_MS)];
    if (before.kind === 'literal' && isRaised(before, usual, { usual, zeroIsEndless: true }))
      yield raised('The timeout of the test', before, usual, sitesOf(old));
  }
}

function timeoutOf({ name, args, flow }: Action): Value | undefined {
  if (flow.inPage) return undefined;
  if (SETTERS.includes(name)) return args[0];
  const keys = name === 'test.use' ? ['actionTimeout', 'navigationTimeout'] : ['timeout'];
  return args.flatMap((arg) => keys.flatMap((key) => field(arg, key) ?? [])).at(-1);
}

function isSlow({ name, args: [condition] }: Action): boolean {
  return name === 'test.slow' && !(condition && truthOf(condition) === false);
}

function raised(what: string, before: Value, after: Value, sites: (Site | undefined)[]): Objection {
  return { sites, message: `${what} went from ${quote(show(before))} to ${quote(show(after))}. ${ADVICE}` };
}
