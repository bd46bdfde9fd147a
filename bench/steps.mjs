// What a `steps` call costs beside the same plain call, in one run of the real runner.
// Usage, after `npm run build`: node bench/steps.mjs [rounds]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requireBrowser } from '../dist/src/project/browser.js';
import { installInto } from '../scripts/scratch-project.mjs';

const TARGET = 1.05;
const rounds = process.argv[2] ?? '30';
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const project = mkdtempSync(join(tmpdir(), 'achilles-bench-'));
try {
  cpSync(new URL('steps', import.meta.url), project, { recursive: true });
  const config = { timeout: 0, reporter: 'dot', use: { launchOptions: { executablePath: requireBrowser() } } };
  writeFileSync(join(project, 'playwright.config.mjs'), `export default ${JSON.stringify(config)};`);
  installInto(project);
  execFileSync(process.execPath, ['node_modules/@playwright/test/cli.js', 'test'], {
    cwd: project,
    env: { ...process.env, BENCH_ROUNDS: rounds },
    stdio: ['ignore', process.stderr, process.stderr],
  });

  for (const [call, times] of Object.entries(JSON.parse(readFileSync(join(project, 'times.json'), 'utf8')))) {
    const [plain, steps] = [median(times.plain), median(times.steps)];
    const verdict = steps / plain <= TARGET ? 'within' : 'OVER';
    console.log(
      `${call.padEnd(10)}  plain ${plain.toFixed(2)} ms  steps ${steps.toFixed(2)} ms  ` +
        `ratio ${(steps / plain).toFixed(3)}  ${verdict} ${TARGET}  (medians of ${times.plain.length} calls)`,
    );
    if (verdict === 'OVER') process.exitCode = 1;
  }
} finally {
  rmSync(project, { recursive: true, force: true });
}
