// Makes a fresh clone ready to run: dependencies, build, browser. It imports only Node, since it installs the rest.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE_FOLDERS = ['bin', 'fixtures', 'src'];
const BUILD_SETTINGS = ['package-lock.json', 'tsconfig.json', 'scripts/build.mjs'];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

try {
  installDependencies();
  build();
  await getBrowser();
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}

function installDependencies() {
  if (modified('node_modules/.package-lock.json') >= modified('package-lock.json')) return;
  console.error('Installing dependencies');
  // On Windows npm is a batch file, which only a shell can start.
  run('npm', ['install', '--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
    shell: process.platform === 'win32',
  });
}

function build() {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
  );
  const built = modified('dist/.built');
  if ([...sources, ...BUILD_SETTINGS].every((path) => modified(path) <= built)) return;
  console.error('Building');
  run(process.execPath, ['scripts/build.mjs']);
}

async function getBrowser() {
  const { ensureBrowser, requireBrowser } = createRequire(import.meta.url)('../dist/src/project/browser.js');
  try {
    await ensureBrowser({ stage: (title) => console.error(title), note: console.error });
  } catch (error) {
    if (process.env.ACHILLES_BROWSER || !canUseApt()) throw error;
    console.error("The download failed, so installing Debian's chromium-headless-shell");
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    // One unreachable source fails the update although the others were read; what counts is a browser afterwards.
    spawnSync('apt-get', ['update', '-qq'], { stdio: 'inherit', env });
    spawnSync(
      'apt-get',
      ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell', 'fonts-liberation'],
      {
        stdio: 'inherit',
        env,
      },
    );
    requireBrowser();
  }
}

function canUseApt() {
  return process.getuid?.() === 0 && process.env.PATH.split(delimiter).some((dir) => modified(join(dir, 'apt-get')));
}

function modified(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function run(command, args, options) {
  const { status } = spawnSync(command, args, { stdio: 'inherit', ...options });
  if (status !== 0) throw new Error(`Set-up failed at: ${command} ${args.join(' ')}`);
}
