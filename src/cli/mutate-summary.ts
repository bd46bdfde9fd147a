import pluralize from 'pluralize';
import type { Calibration } from '../mutate/custom/calibrate';
import type { JudgedMutant, MutateResult, NamedTest } from '../mutate/result';
import { groupBy } from '../project/group-by';
import { oneLine } from './output';

const MOST_SURVIVORS = 40;
const MOST_LINES = 15;

const named = ({ title, file, line }: NamedTest): string => `"${title}" (${file}:${line})`;

function section(title: string, entries: string[][], most = MOST_LINES): string[] {
  const more = entries.length > most ? [`  … and ${entries.length - most} more, in the report and under --json`] : [];
  const lines = entries
    .slice(0, most)
    .flatMap(([first = '', ...rest]) => [`  ${oneLine(first)}`, ...rest.map((line) => `      ${oneLine(line)}`)]);
  return entries.length ? [[title, ...lines, ...more].join('\n')] : [];
}

function survivor({ id, family, what, where, place, shouldCatch, advice, reason, caughtBy }: JudgedMutant): string[] {
  const at = family === 'script' ? `${place?.file}:${place?.line}` : family === 'dom' && `on ${where}`;
  return [
    what,
    at ? `${at}, ${id}` : id,
    caughtBy.length > 0 && `Only other tests failed: ${caughtBy.map((title) => `"${title}"`).join(', ')}`,
    shouldCatch &&
      `${reason ? 'No test has a case in which this matters. Nearest:' : 'Missed by'} ${named(shouldCatch)}`,
    advice,
  ].filter((line) => typeof line === 'string');
}

/** They come with the families in turn, so the first ones have some of each. Those are shown by their places. */
function mixed(mutants: JudgedMutant[]): JudgedMutant[] {
  const shown = new Set(mutants.slice(0, MOST_SURVIVORS));
  const byPlace = (a: JudgedMutant, b: JudgedMutant): number =>
    a.family.localeCompare(b.family) ||
    (a.where ?? a.place?.file ?? '').localeCompare(b.where ?? b.place?.file ?? '') ||
    (a.place?.line ?? 0) - (b.place?.line ?? 0);
  return [...[...shown].sort(byPlace), ...mutants.slice(MOST_SURVIVORS)];
}

function scores({ score, families, unreached }: MutateResult): string {
  const percent = (value: number | null): string => (value === null ? '–' : `${value.toFixed(1)} %`);
  const row = (name: string, ...cells: (string | number)[]): string =>
    name.padEnd(8) + cells.map((cell) => String(cell).padStart(10)).join('');
  const rows = Object.entries(families).map(([family, { score: own, caught, survived, unknown }]) =>
    row(family, percent(own), caught, survived, unknown),
  );
  const beyond = unreached ? [`No test reaches ${pluralize('more script mutant', unreached, true)}.`] : [];
  return [row('', 'score', 'caught', 'survived', 'unknown'), ...rows, row('all', percent(score)), ...beyond].join('\n');
}

export function summary(result: MutateResult): string {
  const { mutants, weakTests, leftOut, notRun, reused, abortedWrites, failures, reports } = result;
  const survivors = mutants.filter(({ verdict }) => verdict === 'SURVIVED' || verdict === 'WRONG-TEST');
  const known = survivors.filter(({ isNew }) => isNew === false).length;
  const unknown = groupBy(
    mutants.filter(({ verdict }) => verdict === 'VOID' || verdict === 'UNCHECKED'),
    ({ verdict, reason }) => `${verdict}: ${reason}`,
  );
  const custom = mutants.filter(({ family }) => family === 'custom');
  return [
    ...section(
      'Hand-written mutants:',
      custom.map(({ id, verdict, caughtBy }) => [
        `${verdict.padEnd(10)} ${id}${caughtBy.length ? `, by "${caughtBy.join('", "')}"` : ''}`,
      ]),
      Infinity,
    ),
    ...section(
      known ? 'New faults that no test notices:' : 'Faults that no test notices:',
      mixed(survivors.filter(({ isNew }) => isNew !== false)).map(survivor),
      MOST_SURVIVORS,
    ),
    ...section(
      'Tests that cannot fail:',
      weakTests.map((test) => [`${named(test)}: ${test.why}`]),
      Infinity,
    ),
    ...section(
      'No verdict:',
      [...unknown].map(([why, same]) => [
        why,
        ...same.slice(0, MOST_LINES).map(({ id, what }) => (what === id ? id : `${what} (${id})`)),
      ]),
    ),
    ...section(
      'Tests left out:',
      leftOut.map((test) => [`${named(test)}: ${test.why}`]),
    ),
    scores(result),
    [
      known > 0 && `The baseline has ${known} of the survivors.`,
      reused > 0 && `${pluralize('verdict', reused, true)} came from an earlier run.`,
      notRun > 0 &&
        `Not judged: ${pluralize('mutant', notRun, true)}. Raise --budget or --max-mutants; what is judged already is reused.`,
      abortedWrites > 0 &&
        `Tests failed after they had written, so the app may hold records of theirs. See "reset" in achilles.config.json.`,
      `Report: ${reports.html ?? reports.json}`,
      failures.length > 0 && `Failed: ${failures.join(', ')}.`,
    ]
      .filter(Boolean)
      .join('\n'),
  ].join('\n\n');
}

export function calibrationSummary(calibrations: Calibration[]): string {
  const lines = calibrations.map(({ id, ok, withMutant, without }) => {
    const problems = [withMutant === false && 'false with the mutant', without && 'true without it'].filter(Boolean);
    return `${ok ? 'ok    ' : 'wrong '} ${id}${ok ? '' : withMutant === undefined ? ': it has no appliedWhen' : `: appliedWhen is ${problems.join(', and ')}`}`;
  });
  return lines.map(oneLine).join('\n');
}
