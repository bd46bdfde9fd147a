import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import typescript from 'typescript-eslint';

const JOBS = ['generate', 'mutate', 'repair', 'hunt'];

// Top to bottom. A folder imports from its own row and from the rows below.
const LAYERS = [
  ['cli'],
  ['workflow'],
  JOBS,
  ['review', 'evidence', 'load', 'report'],
  ['explore'],
  ['runner', 'plan', 'agent', 'git'],
  ['sign-in'],
  ['guard', 'oracles'],
  ['element'],
  ['steps'],
  ['repository', 'history', 'findings'],
  ['project'],
];

// fixtures/ loads in every test run of every user, so it stays light.
const FOR_FIXTURES = ['steps', 'repository', 'history', 'project'];

const inSource = (folders) => folders.map((folder) => `src/${folder}`);

const zones = [
  ...LAYERS.map((layer, index) => ({
    target: inSource(layer),
    from: ['bin', ...inSource(LAYERS.slice(0, index).flat())],
    message: 'Imports point down the layers in eslint.config.mjs.',
  })),
  ...JOBS.map((job) => ({
    target: inSource([job]),
    from: inSource(JOBS.filter((other) => other !== job)),
    message: "One job never imports another: a workflow hands one's result to the next.",
  })),
  { target: 'src', from: 'fixtures', message: 'fixtures/ is for specs to import.' },
  {
    target: 'fixtures',
    from: 'src',
    except: FOR_FIXTURES,
    message: `fixtures/ imports only ${FOR_FIXTURES.join(', ')}.`,
  },
];

export default defineConfig(
  globalIgnores(['**/dist/', '**/test-results/', '**/playwright-report/']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  { files: ['examples/**', 'bench/**', 'tests/apps/**'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.{ts,mts}'], extends: [typescript.configs.recommended] },
  {
    files: ['{bin,fixtures,src}/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [
        createNodeResolver({ extensions: ['.ts'], extensionAlias: { '.js': ['.ts', '.js'] } }),
      ],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
    },
  },
  {
    // Playwright reads what a fixture depends on from its destructured parameter, even an empty or unused one.
    files: ['**/*.{ts,mts}'],
    rules: {
      'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
);
