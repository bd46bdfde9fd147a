import { readFileSync } from 'node:fs';
import { groupBy } from '../../project/group-by';
import type { Findings, JudgedMutant } from '../result';

const STATUS = {
  CAUGHT: 'Killed',
  'WRONG-TEST': 'Survived',
  SURVIVED: 'Survived',
  VOID: 'Ignored',
  UNCHECKED: 'Ignored',
};
const LANGUAGES: [RegExp, string][] = [
  [/\.[cm]?tsx?$/, 'typescript'],
  [/\.(vue|svelte|html)$|\(page\)$/, 'html'],
];

type Shown = NonNullable<Findings['code']>['unreached'][number] & Partial<JudgedMutant>;

function entryOf(mutant: Shown, lines: string[]): object {
  const { id, operator, what, verdict, reason, advice, caughtBy = [], shouldCatch, replacement, place } = mutant;
  const line = Math.min(place?.line ?? 1, lines.length);
  const text = lines[line - 1] ?? '';
  // A fault that is in no code is shown on the whole line of the test that meets it.
  const start = { line, column: place?.end ? Math.min(place.column, text.length + 1) : text.search(/\S|$/) + 1 };
  const end = place?.end && place.end.line <= lines.length ? place.end : { line, column: text.length + 1 };
  return {
    id,
    mutatorName: operator,
    description: what,
    replacement: replacement ?? `${text.trim()} // ${what}`,
    location: { start, end: { line: end.line, column: Math.min(end.column, (lines[end.line - 1] ?? '').length + 1) } },
    status: verdict ? STATUS[verdict] : 'NoCoverage',
    statusReason:
      [reason, shouldCatch && `"${shouldCatch.title}" should have caught it.`, advice].filter(Boolean).join(' ') ||
      undefined,
    killedBy: verdict === 'CAUGHT' ? caughtBy : undefined,
  };
}

/** The report in the format of mutation-testing-elements. */
export function elementsReport({ mutants, code = { sources: {}, unreached: [] } }: Findings): object {
  const byFile = groupBy<Shown, string>([...mutants, ...code.unreached], ({ place }) => place?.file ?? 'unknown');
  const files = [...byFile].map(([file, own]): [string, object] => {
    // A source map need not carry the sources.
    const source =
      code.sources[file] || '\n'.repeat(own.reduce((most, { place }) => Math.max(most, place?.line ?? 1), 1));
    const language = LANGUAGES.find(([pattern]) => pattern.test(file))?.[1] ?? 'javascript';
    const lines = source.split('\n');
    return [file, { language, source, mutants: own.map((mutant) => entryOf(mutant, lines)) }];
  });
  const titles = [...new Set(mutants.flatMap(({ caughtBy }) => caughtBy))];
  return {
    schemaVersion: '2',
    thresholds: { high: 80, low: 60 },
    framework: { name: 'Achilles' },
    files: Object.fromEntries(files),
    testFiles: { '': { tests: titles.map((title) => ({ id: title, name: title })) } },
  };
}

/** One file that opens offline. */
export function elementsPage(reportJson: string): string {
  const viewer = readFileSync(require.resolve('mutation-testing-elements/mutation-test-elements.js'), 'utf8');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Mutants</title>
<script>${viewer}</script>
<mutation-test-report-app title-postfix="Achilles"></mutation-test-report-app>
<script type="application/json" id="report">${reportJson.replaceAll('<', '\\u003c')}</script>
<script>
const app = document.querySelector('mutation-test-report-app');
app.report = JSON.parse(document.getElementById('report').textContent);
app.addEventListener('theme-changed', () => (document.body.style.backgroundColor = app.themeBackgroundColor));
</script>
</html>
`;
}
