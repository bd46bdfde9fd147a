// Onboards real apps with default settings, and checks each suite three times and then on a freshly started server.
// Usage: node bench/onboard.mjs [name…]
import { achilles, chosen, newProject, node, withServer } from './harness.mjs';

const MOST_MEGABYTES = 500;
const RUNS = 3;

const kindsWith = (titles, verb) =>
  titles.flatMap((title) => new RegExp(`^${verb} an? (.+?)( that .*)?$`).exec(title)?.[1] ?? []);

/** The kinds of record that have a create, an edit and a delete test. */
function withFullLife(titles) {
  const [created, edited, deleted] = ['creates', 'edits', 'deletes'].map((verb) => kindsWith(titles, verb));
  return created.filter((kind) => edited.includes(kind) && deleted.includes(kind));
}

const todoMvc = (implementation) => ({
  name: `todomvc-${implementation}`,
  script: 'todomvc',
  env: { TODOMVC_IMPL: implementation },
  meets: (titles, seconds) =>
    seconds <= 90 &&
    withFullLife(titles).length > 0 &&
    [/^marks /, /^filters /].every((kind) => titles.some((title) => kind.test(title))),
});

const APPS = [
  {
    name: 'django-admin',
    path: '/admin/',
    login: ['admin', 'corpus-pass-123'],
    meets: (titles, seconds) => titles.length >= 25 && withFullLife(titles).length >= 3 && seconds <= 360,
  },
  ...['react', 'vue', 'angularjs', 'knockoutjs'].map(todoMvc),
  { name: 'mailpit' },
  { name: 'rapidoc' },
  { name: 'tensorboard' },
  { name: 'verdaccio', login: ['tester', 'corpus-pass-123'] },
];

async function measure(app) {
  const dir = newProject(app);
  const isGreen = async (url) =>
    (await node(dir, ['node_modules/@playwright/test/cli.js', 'test'], { E2E_BASE_URL: url })).code === 0;

  const { result, seconds, megabytes, green } = await withServer(app, async (url) => {
    const outcome = { ...(await achilles(dir, ['onboard', url])), green: 0 };
    for (let run = 0; run < RUNS; run++) outcome.green += Number(await isGreen(url));
    return outcome;
  });
  const fresh = await withServer(app, isGreen);
  const titles = result.tests.map(({ title }) => title);
  return {
    app: app.name,
    screens: result.screens.length,
    tests: titles.length,
    'create, edit, delete': withFullLife(titles).length,
    seconds: Math.round(seconds),
    'peak MB': megabytes,
    'green runs': `${green} of ${RUNS}`,
    'fresh server': fresh ? 'green' : 'red',
    'left behind': result.leftBehind.length,
    met: green === RUNS && fresh && megabytes < MOST_MEGABYTES && (app.meets?.(titles, seconds) ?? true),
    project: dir,
  };
}

const rows = [];
for (const app of chosen(APPS, process.argv.slice(2))) {
  rows.push(await measure(app));
  console.error(JSON.stringify(rows.at(-1)));
}
console.table(rows);
process.exitCode = rows.every(({ met }) => met) ? 0 : 1;
