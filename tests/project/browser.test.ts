import { chmodSync } from 'node:fs';
import { basename } from 'node:path';
import { chromium } from '@playwright/test';
import { describe, expect, test } from 'vitest';
import { scratchProject } from '../support/project';
import { serve } from '../support/server';

const REVISION = /chromium-(\d+)/.exec(chromium.executablePath())![1];

const SCRIPTS = {
  'find.js': `console.log(require('achilles-qa/config').browserPath() ?? 'own');`,
  'parent.js': `require('achilles-qa/config').browserPath(); require('node:child_process').fork('find.js');`,
  'ensure.js': `require('./node_modules/achilles-qa/dist/src/project/browser').ensureBrowser({ stage() {} });`,
};

function machineWith(...commands: string[]) {
  const project = scratchProject(SCRIPTS);
  for (const command of commands) {
    project.write(`bin/${command}`, '');
    chmodSync(project.path(`bin/${command}`), 0o755);
  }
  const machine = { PATH: project.path('bin'), PLAYWRIGHT_BROWSERS_PATH: project.path('own'), ACHILLES_BROWSER: '' };
  const run = (args: string[], env = {}) => project.node(args, { ...machine, ...env });
  const found = async (args: string[], env = {}) => basename((await run(args, env)).stdout.trim());
  return { project, run, found };
}

// Elsewhere, a Chrome in its usual place cannot be hidden from the search.
describe.runIf(process.platform === 'linux')('finding a browser', () => {
  test('takes the headless shell on PATH, unless the run or its parent is headed', async () => {
    const { found } = machineWith('chromium', 'chromium-headless-shell');
    expect(await found(['find.js'])).toBe('chromium-headless-shell');
    expect(await found(['find.js'], { PWDEBUG: '1' })).toBe('chromium');
    expect(await found(['parent.js', '--headed'])).toBe('chromium');
  });

  test("prefers Playwright's own headless shell, which cannot serve a headed run", async () => {
    const { project, found } = machineWith('chromium');
    project.write(`own/chromium_headless_shell-${REVISION}/INSTALLATION_COMPLETE`, '');
    expect(await found(['find.js'])).toBe('own');
    expect(await found(['find.js', '--ui'])).toBe('chromium');
  });

  test('ACHILLES_BROWSER is a command or a path, and must exist', async () => {
    const { found, run } = machineWith('chromium', 'brave');
    expect(await found(['find.js'], { ACHILLES_BROWSER: 'brave' })).toBe('brave');
    expect(await found(['find.js'], { ACHILLES_BROWSER: './bin/brave' })).toBe('brave');
    expect((await run(['find.js'], { ACHILLES_BROWSER: 'nope' })).stderr).toContain('ACHILLES_BROWSER is "nope"');
  });

  test('with none, tries the download and then says how to get one', async () => {
    const requested: string[] = [];
    const mirror = await serve((request, response) => {
      requested.push(request.url!);
      response.writeHead(404).end();
    });
    const { stderr } = await machineWith().run(['ensure.js'], { PLAYWRIGHT_DOWNLOAD_HOST: mirror.url });
    await mirror.close();
    expect(requested[0]).toMatch(/chrom.*\.zip$/);
    expect(stderr).toContain('Playwright could not download its own.\nGet one in any of these ways:');
  });
});
