import { lineEnding } from '../project/text-file';

const IGNORED = [
  'node_modules/',
  '.env',
  '.achilles/*',
  '!.achilles/mutations.mjs',
  'test-results/',
  'playwright-report/',
];

const VARIABLES = {
  E2E_BASE_URL: [
    '# The app that Achilles tests, when it is not the default in the Playwright config.',
    '# E2E_BASE_URL=http://localhost:3000',
  ],
  E2E_USER: ['# The login of a test account. Copy this file to .env and fill it in there.', "E2E_USER=''"],
  E2E_PASSWORD: ['# Keep the quotes: without them, a # and all that follows it is cut off.', "E2E_PASSWORD=''"],
};

export function withIgnoredPaths(gitignore = ''): string {
  const present = new Set(linesOf(gitignore).map((line) => line.replace(/^(!?)\//, '$1')));
  // `node_modules` covers `node_modules/`, but `.env/` does not cover the file `.env`.
  const missing = IGNORED.filter((entry) => !present.has(entry) && !present.has(entry.replace(/\/$/, '')));
  return append(gitignore, missing);
}

export function withExampleVariables(example = ''): string {
  const present = new Set(linesOf(example).map((line) => /^[#\s]*(?:export\s+)?(\w+)\s*=/.exec(line)?.[1]));
  const missing = Object.entries(VARIABLES).flatMap(([name, lines]) => (present.has(name) ? [] : lines));
  return append(example, missing);
}

function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}

function append(text: string, lines: string[]): string {
  if (lines.length === 0) return text;
  const end = lineEnding(text);
  return text + (text === '' || text.endsWith('\n') ? '' : end) + lines.join(end) + end;
}
