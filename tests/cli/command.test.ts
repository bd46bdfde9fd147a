import { once } from 'node:events';
import { expect, test } from 'vitest';
import { scratchProject } from '../support/project';

function run(work: string, flags = {}) {
  const script = `
    const { runCommand } = require('./node_modules/achilles-qa/dist/src/cli/command');
    runCommand(${JSON.stringify(flags)}, async ({ signal, progress }) => { ${work} });`;
  return scratchProject({ 'command.js': script, '.env': 'E2E_PASSWORD=12345' }).node(['command.js']);
}

const UNTIL_STOPPED = `
  try { await require('node:timers/promises').setTimeout(60_000, null, { signal }); }
  finally { await require('node:timers/promises').setTimeout(50); progress.note('cleaned up'); }`;

test('prints redacted JSON on stdout and plain progress on stderr', async () => {
  const { code, stdout, stderr } = await run(
    `progress.stage('Exploring', 90_000);
     progress.note('typed \\x1b[31m12345');
     return { data: { typed: '12345', count: 12345 }, text: '', exitCode: 1 };`,
    { json: true },
  );
  expect(JSON.parse(stdout)).toEqual({ typed: '[redacted]', count: 12345 });
  expect(stderr).toBe('Exploring (about 1m30s)\n  typed [redacted]\n');
  expect(code).toBe(1);
});

test('an error is one JSON document, and has a stack only with --verbose', async () => {
  const work = `throw new Error('bad 12345');`;
  const [brief, verbose] = await Promise.all([run(work, { json: true }), run(work, { verbose: true })]);
  expect(JSON.parse(brief.stdout)).toEqual({ error: { code: 'UNEXPECTED', message: 'bad [redacted]' } });
  expect(brief).toMatchObject({ code: 2, stderr: expect.not.stringContaining('command.js') });
  expect(verbose.stderr).toMatch(/bad \[redacted]\n +at .*command\.js/);
});

test.each(['SIGINT', 'SIGTERM'] as const)('%s lets the work clean up, then exits with 130', async (signal) => {
  const running = run(`progress.stage('Waiting'); ${UNTIL_STOPPED}`);
  await once(running.child.stderr!, 'data');
  running.child.kill(signal);
  expect(await running).toMatchObject({ code: 130, stderr: expect.stringContaining('cleaned up\nInterrupted.') });
});

test('a stray rejection lets the work clean up, then exits with 2', async () => {
  const outcome = await run(`Promise.reject(new Error('stray')); ${UNTIL_STOPPED}`);
  expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining('cleaned up\nUnexpected error: stray') });
});
