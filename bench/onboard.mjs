// Onboards real apps with default settings, and checks each suite three times and then on a freshly started server.
// Usage: node bench/onboard.mjs [name…]
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { installInto } from '../scripts/scratch-project.mjs';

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

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Runs `work` against a server with fresh data, on a port of its own. */
async function withServer(app, work) {
  const script = fileURLToPath(new URL(`apps/${app.script ?? app.name}.sh`, import.meta.url));
  execFileSync('bash', [script, 'install'], { stdio: 'inherit' });
  const port = await freePort();
  const server = spawn('bash', [script, 'serve', String(port)], {
    env: { ...process.env, ...app.env },
    stdio: 'ignore',
  });
  const ended = once(server, 'exit');
  const url = `http://127.0.0.1:${port}${app.path ?? '/'}`;
  try {
    while (!(await fetch(url).catch(() => undefined))) {
      if (server.exitCode !== null) throw new Error(`${app.name} did not start.`);
      await sleep(200);
    }
    return await work(url);
  } finally {
    server.kill();
    await ended;
  }
}

async function node(dir, args, env = {}) {
  const child = spawn(process.execPath, args, {
    cwd: dir,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [chunks, [code]] = await Promise.all([child.stdout.toArray(), once(child, 'exit')]);
  return { code, stdout: Buffer.concat(chunks).toString() };
}

async function measure(app) {
  const dir = mkdtempSync(join(tmpdir(), `achilles-bench-${app.name}-`));
  writeFileSync(join(dir, 'package.json'), '{ "private": true }\n');
  if (app.login) writeFileSync(join(dir, '.env'), `E2E_USER=${app.login[0]}\nE2E_PASSWORD=${app.login[1]}\n`);
  writeFileSync(
    join(dir, 'peak.cjs'),
    "process.on('exit', () => require('fs').writeFileSync('peak.txt', `${process.resourceUsage().maxRSS}`));",
  );
  installInto(dir);
  const isGreen = async (url) =>
    (await node(dir, ['node_modules/@playwright/test/cli.js', 'test'], { E2E_BASE_URL: url })).code === 0;

  const { result, seconds, green } = await withServer(app, async (url) => {
    const start = performance.now();
    const { code, stdout } = await node(dir, [
      '--require',
      './peak.cjs',
      'node_modules/achilles-qa/dist/bin/achilles.js',
      'onboard',
      url,
      '--json',
    ]);
    if (code !== 0) throw new Error(`${app.name}: ${stdout}`);
    const outcome = { result: JSON.parse(stdout), seconds: Math.round((performance.now() - start) / 1000), green: 0 };
    for (let run = 0; run < RUNS; run++) outcome.green += Number(await isGreen(url));
    return outcome;
  });
  const fresh = await withServer(app, isGreen);
  const titles = result.tests.map(({ title }) => title);
  const megabytes = Math.round(Number(readFileSync(join(dir, 'peak.txt'), 'utf8')) / 1024);
  return {
    app: app.name,
    screens: result.screens.length,
    tests: titles.length,
    'create, edit, delete': withFullLife(titles).length,
    seconds,
    'peak MB': megabytes,
    'green runs': `${green} of ${RUNS}`,
    'fresh server': fresh ? 'green' : 'red',
    'left behind': result.leftBehind.length,
    met: green === RUNS && fresh && megabytes < MOST_MEGABYTES && (app.meets?.(titles, seconds) ?? true),
    project: dir,
  };
}

const names = process.argv.slice(2);
const unknown = names.find((name) => !APPS.some((app) => app.name === name));
if (unknown) throw new Error(`"${unknown}" is none of: ${APPS.map((app) => app.name).join(', ')}`);

const rows = [];
for (const app of APPS.filter(({ name }) => !names.length || names.includes(name))) {
  rows.push(await measure(app));
  console.error(JSON.stringify(rows.at(-1)));
}
console.table(rows);
process.exitCode = rows.every(({ met }) => met) ? 0 : 1;
