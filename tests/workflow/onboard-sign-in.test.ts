import { expect, test } from 'vitest';
import * as widgets from '../apps/widgets.mjs';
import { forThisTest, loginFile, onboard, specsOf, typeCheck } from '../support/onboard';
import { scratchProject } from '../support/project';

test.each([
  ['two-step', 'module' as const],
  ['session-storage', undefined],
])('a %s sign-in, in a project of type %s, gives tests behind the sign-in', async (signIn, type) => {
  const app = await forThisTest(widgets.start({ signIn }));
  const project = scratchProject(loginFile(widgets), { type });

  const result = await onboard(project, app.url, '--budget', '10s');

  expect(result.tests.map(({ title }) => title)).toContainEqual(expect.stringMatching(/^signs in/));
  const behind = result.tests.filter(({ file }) => !project.read(file).includes('SIGNED_OUT'));
  expect(specsOf(project, { ...result, tests: behind })).toContain("'Dashboard'");
  expect(result.skipped.filter(({ why }) => why.includes('failed in run'))).toEqual([]);
  expect(specsOf(project, result)).not.toContain(widgets.password);
  expect(await typeCheck(project)).toMatchObject({ code: 0, stdout: '' });
});
