import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { review } from '../../src/review';
import { commit, committed } from '../git/repository';
import { scratchFolder, scratchProject } from '../support/project';
import { spec, SPEC } from './cases';

const CHECK = "await expect(page).toHaveTitle('Cart');";

test('exits with 0, 1 or 2', async () => {
  const project = committed(scratchProject({ [SPEC]: spec(CHECK) }));
  expect(await project.achilles(['review'])).toEqual({
    code: 0,
    stdout: 'No problems in the changes since HEAD.\n',
    stderr: '',
  });

  project.write(SPEC, spec(`await page.waitForTimeout(500);\n${CHECK}`));
  const message = 'This sleeps for 500 ms. Wait for what the page should show.';
  expect(await project.achilles(['review'])).toMatchObject({
    code: 1,
    stdout: `${SPEC}:3  sleep\n  ${message}\n\n1 problem in the changes since HEAD.\n`,
  });

  commit(project);
  const { stdout } = await project.achilles(['review', '--base', 'HEAD~1', '--json']);
  expect(JSON.parse(stdout)).toEqual({ problems: [{ rule: 'sleep', file: SPEC, line: 3, message }] });

  expect(await project.achilles(['review', '--base', 'nowhere'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"nowhere"'),
  });
  project.write(SPEC, spec('const = ;'));
  expect(await project.achilles(['review'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${SPEC}:3: syntax error`),
  });
});

test('tells binary snapshots apart', async () => {
  const image = `${SPEC}-snapshots/cart.png`;
  const folder = scratchFolder({ [SPEC]: spec(CHECK), [image]: '' });
  writeFileSync(folder.path(image), Buffer.of(0x89, 0xfe));
  committed(folder);
  writeFileSync(folder.path(image), Buffer.of(0x89, 0xff));
  expect((await review({ root: folder.dir })).problems).toMatchObject([
    { rule: 'changed-expected-value', file: image },
  ]);
});

test('of 1,000 specs, reads as code only those that the change can affect', async () => {
  const others = Array.from({ length: 999 }, (_, index) => [`tests/${index}.spec.ts`, spec('const = ;')]);
  const folder = committed(scratchFolder({ ...Object.fromEntries(others), [SPEC]: spec(CHECK) }));
  folder.write(SPEC, spec(''));
  expect((await review({ root: folder.dir })).problems).toMatchObject([
    { rule: 'removed-assertion', file: SPEC, line: 3 },
  ]);
});
