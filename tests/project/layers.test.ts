import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({
  overrideConfig: { languageOptions: { parserOptions: { projectService: false } } },
  ruleFilter: ({ ruleId }) => ruleId.startsWith('import-x/'),
});

test.each([
  ['src/project/new.ts', '../cli/output', ['import-x/no-restricted-paths']],
  ['fixtures/new.ts', '../src/workflow/doctor', ['import-x/no-restricted-paths']],
  ['src/project/errors.ts', './json', ['import-x/no-cycle']],
  ['src/cli/new.ts', '../project/json', []],
  ['fixtures/new.ts', '../src/project/json', []],
])('lint: %s importing %s breaks %j', async (filePath, imported, rules) => {
  const [result] = await eslint.lintText(`import { name } from '${imported}';`, { filePath });
  expect(result!.messages.map((message) => message.ruleId)).toEqual(rules);
});
