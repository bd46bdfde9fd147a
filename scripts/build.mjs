// Compiles the package into dist/, bundles the code that runs in the page, and writes the settings' JSON Schema.
import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const require = createRequire(import.meta.url);

const tsc = [require.resolve('typescript/bin/tsc'), '--incremental', '--tsBuildInfoFile', 'dist/.tsbuildinfo'];
const { status } = spawnSync(process.execPath, tsc, { stdio: 'inherit' });

const entryPoints = {
  'page-script': 'src/element/page/index.ts',
  'runner-page': 'src/runner/page/index.ts',
  'mutant-page': 'src/mutate/page/index.ts',
};
buildSync({ entryPoints, outdir: 'dist', bundle: true, minify: true });
for (const bin of readdirSync('dist/bin')) if (bin.endsWith('.js')) chmodSync(`dist/bin/${bin}`, 0o755);

const { settingsSchema } = require('../dist/src/project/settings.js');
const schema = { $schema: 'http://json-schema.org/draft-07/schema#', ...settingsSchema };
writeFileSync('dist/achilles.config.schema.json', `${JSON.stringify(schema, null, 2)}\n`);

if (status === 0) writeFileSync('dist/.built', '');
process.exitCode = status ?? 1;
