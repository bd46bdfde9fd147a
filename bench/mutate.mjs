// Judges the same mutants by default, under --isolate and with one whole-suite run each, on a fresh server every time.
// Usage, after `npm run build`: node bench/mutate.mjs [--mutants 52] [--whole 6] [--workers 2] [--seed 1] [--suites DIR] [name…]
// With --suites, the generated suites are kept in DIR, so that a later run need not onboard again.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { achilles, chosen, node, projectWithSuite, withServer } from './harness.mjs';

const TARGET = { overWholeSuite: 30, growth: 1.25 };

const APPS = [
  { name: 'shop', login: ['robin@fernhill.example', 'green-teapot-42'], target: 10, scales: true },
  { name: 'django-admin', env: { APP_VERSION: 'old' }, suite: 'suites/django-admin', target: 10 },
  { name: 'todomvc', env: { TODOMVC_IMPL: 'vue' }, target: 10 },
  { name: 'mailpit', target: 5 },
];

const option = (value) => ({ type: 'string', default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    mutants: option('52'),
    whole: option('6'),
    workers: option('2'),
    seed: option('1'),
    suites: { type: 'string' },
  },
});
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const round = (value) => Math.round(value * 10) / 10;

async function mutate(app, dir, count, ...more) {
  const args = [
    'mutate',
    '--no-cache',
    '--max-mutants',
    count,
    '--workers',
    values.workers,
    '--seed',
    values.seed,
    ...more,
  ];
  const run = await withServer(app, (url) => achilles(dir, args, { E2E_BASE_URL: url }));
  const { mutants, timing } = run.result;
  return { ...run, perMinute: (mutants.length * 60_000) / timing.mutantsMs };
}

async function compare(app, dir) {
  const fast = await mutate(app, dir, values.mutants);
  const all = fast.result.mutants.map(({ id }) => id);
  // A mutant that the second green run does not give counts as a difference.
  const isolated = (wanted) =>
    mutate(app, dir, values.mutants, '--isolate', '--only', wanted.join()).catch((error) => {
      const missing = wanted.find((id) => error.message.includes(`has the id \\"${id}`));
      return missing ? isolated(wanted.filter((id) => id !== missing)) : Promise.reject(error);
    });
  const slow = await isolated(all);
  const ids = all.slice(0, Number(values.whole));
  const { stdout } = await withServer(app, (url) =>
    node(dir, [here('whole-suite.mjs'), values.workers, ...ids], { E2E_BASE_URL: url }),
  );
  const whole = JSON.parse(stdout);
  const wholePerMinute = (whole.mutants * 60_000) / whole.ms;

  const reference = new Map(slow.result.mutants.map(({ id, verdict }) => [id, verdict]));
  const differing = fast.result.mutants.filter(({ id, verdict }) => reference.get(id) !== verdict);
  for (const { id, what, verdict } of differing)
    console.error(`${id} is ${verdict}, and ${reference.get(id)} under --isolate: ${what}`);
  const [overIsolate, overWholeSuite] = [fast.perMinute / slow.perMinute, fast.perMinute / wholePerMinute];
  return {
    app: app.name,
    mutants: fast.result.mutants.length,
    score: fast.result.score,
    'a minute': round(fast.perMinute),
    isolate: round(slow.perMinute),
    'whole suite': round(wholePerMinute),
    'over isolate': round(overIsolate),
    'over whole suite': round(overWholeSuite),
    'command, s': Math.round(fast.seconds),
    differing: differing.length,
    met: overIsolate >= app.target && overWholeSuite >= TARGET.overWholeSuite && !differing.length,
  };
}

/** A tenth of the mutants and then all of them: the time for each run of a test, and the memory, should stay as they are. */
async function scale(app, dir) {
  const rows = [];
  for (const count of ['30', '300']) {
    const { result, megabytes } = await mutate(app, dir, count);
    const { greenMs, mutantsMs, weakTestsMs, runs } = result.timing;
    const row = {
      app: app.name,
      mutants: result.mutants.length,
      runs,
      'ms a run': Math.round((greenMs + mutantsMs + weakTestsMs) / runs),
      'peak MB': megabytes,
    };
    const [first = row] = rows;
    rows.push({ ...row, met: ['ms a run', 'peak MB'].every((key) => row[key] <= first[key] * TARGET.growth) });
  }
  return rows;
}

const tables = [[], []];
for (const app of chosen(APPS, positionals)) {
  const dir = await projectWithSuite(app, values.suites);
  tables[0].push(await compare(app, dir));
  if (app.scales) tables[1].push(...(await scale(app, dir)));
  console.error(JSON.stringify(tables.flat().filter((row) => row.app === app.name)));
}
for (const rows of tables) console.table(rows);
process.exitCode = tables.flat().every(({ met }) => met) ? 0 : 1;
