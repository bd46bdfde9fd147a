// What the benchmarks share: apps with fresh data, scratch projects, and timed commands.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { installInto } from '../scripts/scratch-project.mjs';

const PEAK = "process.on('exit', () => require('fs').writeFileSync('peak.txt', `${process.resourceUsage().maxRSS}`));";

export function chosen(apps, names) {
  const unknown = names.find((name) => !apps.some((app) => app.name === name));
  if (unknown) throw new Error(`"${unknown}" is none of: ${apps.map((app) => app.name).join(', ')}`);
  return apps.filter(({ name }) => !names.length || names.includes(name));
}

export function newProject(app) {
  const dir = mkdtempSync(join(tmpdir(), `achilles-bench-${app.name}-`));
  writeFileSync(join(dir, 'package.json'), '{ "private": true }\n');
  if (app.login) writeFileSync(join(dir, '.env'), `E2E_USER=${app.login[0]}\nE2E_PASSWORD=${app.login[1]}\n`);
  writeFileSync(join(dir, 'peak.cjs'), PEAK);
  installInto(dir);
  return dir;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Runs `work` against a server with fresh data, on a port of its own. */
export async function withServer(app, work) {
  const script = fileURLToPath(new URL(`apps/${app.script ?? app.name}.sh`, import.meta.url));
  const env = { ...process.env, ...app.env };
  execFileSync('bash', [script, 'install'], { env, stdio: 'inherit' });
  const port = await freePort();
  const server = spawn('bash', [script, 'serve', String(port)], { env, stdio: 'ignore' });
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

export async function node(dir, args, env = {}) {
  const child = spawn(process.execPath, args, {
    cwd: dir,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [chunks, [code]] = await Promise.all([child.stdout.toArray(), once(child, 'exit')]);
  return { code, stdout: Buffer.concat(chunks).toString() };
}

/** The command's JSON, its wall time, and the peak memory of its own process. */
export async function achilles(dir, args, env) {
  const start = performance.now();
  const command = ['--require', './peak.cjs', 'node_modules/achilles-qa/dist/bin/achilles.js', ...args, '--json'];
  const { code, stdout } = await node(dir, command, env);
  if (code > 1) throw new Error(`${dir}: ${stdout}`);
  return {
    result: JSON.parse(stdout),
    seconds: (performance.now() - start) / 1000,
    megabytes: Math.round(Number(readFileSync(join(dir, 'peak.txt'), 'utf8')) / 1024),
  };
}

/** A project with the app's own suite, or with a generated one. That is kept in `folder`, if given, for later runs. */
export async function projectWithSuite(app, folder) {
  const dir = newProject(app);
  const kept = app.suite ? fileURLToPath(new URL(app.suite, import.meta.url)) : folder && join(folder, app.name);
  if (kept && existsSync(kept)) cpSync(kept, dir, { recursive: true });
  else {
    await withServer(app, (url) => achilles(dir, ['onboard', url]));
    for (const name of kept ? ['playwright.config.ts', 'tests'] : [])
      cpSync(join(dir, name), join(kept, name), { recursive: true });
  }
  return dir;
}
