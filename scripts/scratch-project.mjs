import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const checkout = fileURLToPath(new URL('..', import.meta.url));
const manifest = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));

/**
 * Installs the built package into `dir` with no network. The package itself is copied: Playwright would follow a link
 * out of node_modules, and then treat our code as the user's.
 * @param {string} dir
 */
export function installInto(dir) {
  const modules = join(dir, 'node_modules');
  const installed = join(modules, manifest.name);
  for (const entry of ['package.json', 'dist', 'templates']) {
    if (existsSync(join(checkout, entry))) cpSync(join(checkout, entry), join(installed, entry), { recursive: true });
  }
  for (const name of Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })) {
    link(join(checkout, 'node_modules', name), join(modules, name));
  }
  for (const [name, file] of Object.entries(manifest.bin)) link(join(installed, file), join(modules, '.bin', name));
  link(join(modules, '@playwright/test/cli.js'), join(modules, '.bin/playwright'));
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}
