// Compiles the package into dist/, and bundles the code that runs in the page into one script.
import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const { status } = spawnSync(process.execPath, [tsc], { stdio: 'inherit' });

buildSync({ entryPoints: ['src/element/page/index.ts'], outfile: 'dist/page-script.js', bundle: true, minify: true });
for (const bin of readdirSync('dist/bin')) if (bin.endsWith('.js')) chmodSync(`dist/bin/${bin}`, 0o755);

process.exitCode = status ?? 1;
