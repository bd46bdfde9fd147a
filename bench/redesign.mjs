// Repairs generated suites after seeded random redesigns, and after the true element has been removed.
// Usage, after `npm run build`: node bench/redesign.mjs [--seeds 1,2] [--suites DIR] [name…]
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { achilles, chosen, node, projectWithSuite, withServer } from './harness.mjs';

const APPS = [
  { name: 'shop', login: ['robin@fernhill.example', 'green-teapot-42'] },
  { name: 'todomvc', env: { TODOMVC_IMPL: 'vue' } },
  { name: 'mailpit' },
];
const KEPT = ['tests/e2e/page-repository.json', 'achilles.lock.json'];
const QUICK = ['self-repair', '--baseline-runs=1', '--verify-runs=1'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: 'string', default: '1,2' }, suites: { type: 'string' } },
});

function entriesIn(dir) {
  const { pages } = JSON.parse(readFileSync(join(dir, KEPT[0]), 'utf8'));
  return new Map(
    pages.flatMap(({ name, elements }) =>
      elements.map((entry) => [`${name}.${entry.elementName}`, JSON.stringify(entry.selector)]),
    ),
  );
}

async function measure(app) {
  const dir = await projectWithSuite(app, values.suites);
  const fixtures = join(dir, 'tests/e2e/fixtures');
  cpSync(new URL('redesign', import.meta.url), fixtures, { recursive: true });
  const wrapped = readFileSync(join(fixtures, 'achilles.ts'), 'utf8').replace(
    /baseFixture\(base.*\)/,
    'withRedesign($&)',
  );
  writeFileSync(join(fixtures, 'achilles.ts'), `import { withRedesign } from './fixture.js';\n${wrapped}`);

  const on = (plan, work) => withServer(app, (url) => work({ E2E_BASE_URL: url, BENCH_PLAN: JSON.stringify(plan) }));
  const repair = async (plan) => (await on(plan, (env) => achilles(dir, QUICK, env))).result;
  const truthsOf = async (plan, titles) => {
    const log = join(dir, 'truths.ndjson');
    writeFileSync(log, '');
    const only = titles ? ['--grep', titles.map((title) => `${title.replace(/\W/g, '.')}( @\\w+)?$`).join('|')] : [];
    await on({ ...plan, log }, (env) =>
      node(dir, ['node_modules/@playwright/test/cli.js', 'test', '--workers=2', '--reporter=null', ...only], env),
    );
    return readFileSync(log, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  };

  const truths = await truthsOf({});
  await repair({});
  const saved = KEPT.map((file) => readFileSync(join(dir, file)));
  const restore = () => KEPT.forEach((file, index) => writeFileSync(join(dir, file), saved[index]));
  const before = entriesIn(dir);
  const changedEntries = () =>
    [...entriesIn(dir)].flatMap(([name, selector]) => (before.get(name) === selector ? [] : name));
  const row = {
    app: app.name,
    right: 0,
    wrong: 0,
    declined: 0,
    'changed words': 0,
    removed: 0,
    'healed though removed': 0,
  };

  for (const seed of values.seeds.split(',').map(Number)) {
    const { tests } = await repair({ seed });
    const now = await truthsOf(
      { seed },
      tests.filter(({ outcome }) => /healed|green/.test(outcome)).map(({ title }) => title),
    );
    const strays = ({ title, step, truths: found }) => {
      const expected = truths.find((known) => known.title === title && known.step === step)?.truths ?? [];
      return expected.length > 0 && !found.some((truth) => expected.includes(truth));
    };
    for (const entry of changedEntries()) {
      const isWrong = now.some((use) => use.entry === entry && strays(use));
      row[isWrong ? 'wrong' : 'right']++;
      if (isWrong)
        console.error(`WRONG ${app.name} ${seed} ${entry}: ${before.get(entry)} became ${entriesIn(dir).get(entry)}`);
    }
    const left = new Map(
      tests
        .filter(({ outcome }) => /pending|bug/.test(outcome))
        .map((test) => [test.evidence?.at(-1)?.locator, test.reason]),
    );
    for (const reason of left.values()) {
      // Refusing these is right: in an assertion, words are an expected value.
      row[reason.startsWith('An expected value') ? 'changed words' : 'declined']++;
      console.error(`${app.name} ${seed}: ${reason}`);
    }
    restore();

    // In each test, one of the elements that it acts on is gone.
    const acts = truths.filter((use) => use.acts && use.truths.length === 1);
    const titles = [...new Set(acts.map(({ title }) => title))].filter((title) =>
      tests.some((test) => test.title === title && test.project !== 'setup'),
    );
    const pick = (title) =>
      acts
        .filter((use) => use.title === title)
        .toReversed()
        .at((seed - 1) % acts.filter((use) => use.title === title).length).truths;
    const removal = await repair({ remove: Object.fromEntries(titles.map((title) => [title, pick(title)])) });
    const cases = removal.tests.filter(({ title, outcome }) => titles.includes(title) && outcome !== 'already-green');
    row.removed += cases.length;
    row['healed though removed'] += cases.filter(({ outcome }) => outcome === 'healed').length;
    for (const { title, reason } of cases.filter(({ outcome }) => outcome === 'healed'))
      console.error(`WRONG ${app.name} ${seed} ${title}: ${reason}`);
    restore();
  }
  rmSync(dir, { recursive: true });
  return row;
}

const rows = [];
for (const app of chosen(APPS, positionals)) rows.push(await measure(app));
console.table(rows);
process.exitCode = rows.every(
  (row) => !row.wrong && !row['healed though removed'] && row.right >= 0.98 * (row.right + row.declined),
)
  ? 0
  : 1;
