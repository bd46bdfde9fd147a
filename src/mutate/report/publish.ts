import { isAbsolute, relative } from 'node:path';
import pluralize from 'pluralize';
import { Changes } from '../../project/changes';
import { groupBy } from '../../project/group-by';
import { redactedJson } from '../../project/redact';
import { OUTPUT_FOLDER } from '../memory';
import { FAMILIES } from '../mutant';
import type { Gate, MutateOptions } from '../options';
import { scoreOf, type Findings, type MutateResult } from '../result';
import { DEFAULT_BASELINE, isSurvivor, updated, type Baseline } from './baseline';
import { elementsPage, elementsReport } from './elements';

function failuresOf(
  { mutants, weakTests, shard }: Findings,
  { minScore, updateBaseline }: Gate,
  hasBaseline: boolean,
): string[] {
  const { score } = scoreOf(mutants);
  const count = (noun: string, { length }: unknown[]): string | false => length > 0 && pluralize(noun, length, true);
  const isGated = minScore !== undefined || hasBaseline || updateBaseline;
  const unproven = mutants.filter(
    ({ family, verdict }) => family === 'custom' && (verdict === 'VOID' || verdict === 'UNCHECKED'),
  );
  return [
    // A shard's own score says little. The merged one is judged.
    minScore !== undefined && !shard && (score ?? 0) < minScore && `a score below ${minScore}`,
    count(
      'new survivor',
      mutants.filter(({ isNew }) => isNew),
    ),
    !isGated && count('survivor', mutants.filter(isSurvivor)),
    !isGated && count('weak test', weakTests),
    count('unproven hand-written mutant', unproven),
    score === null && !unproven.length && mutants.length > 0 && 'no mutant with a verdict',
  ].filter((failure) => typeof failure === 'string');
}

/** Scores the findings, holds them against the gate, and writes the reports. */
export function publish(
  root: string,
  found: Findings,
  options: Gate & Partial<MutateOptions>,
  baseline?: Baseline,
): MutateResult {
  const { shard, notRun, leftOut } = found;
  const changes = new Changes(root);
  const judgesNews = baseline && !options.updateBaseline;
  const mutants = found.mutants.map((mutant) => ({
    ...mutant,
    isNew: judgesNews && isSurvivor(mutant) ? !Object.hasOwn(baseline.survivors, mutant.id) : undefined,
  }));
  const findings = { ...found, mutants };
  if (options.updateBaseline) {
    const name = options.baseline ?? DEFAULT_BASELINE;
    const isWholeRun =
      !notRun &&
      !leftOut.length &&
      !options.only &&
      !options.playwrightArgs?.length &&
      new Set(mutants.map(({ family }) => family)).size > 1;
    changes.write(
      isAbsolute(name) ? relative(root, name) : name,
      `${redactedJson(updated(baseline, mutants, isWholeRun), 2)}\n`,
    );
  }

  const reports = shard
    ? { json: `${OUTPUT_FOLDER}/shard-${shard.index}-of-${shard.total}.json` }
    : { json: `${OUTPUT_FOLDER}/mutation.json`, html: `${OUTPUT_FOLDER}/mutation.html` };
  const json = redactedJson(shard ? findings : elementsReport(findings));
  changes.write(`${OUTPUT_FOLDER}/.gitignore`, '*\n');
  changes.write(reports.json, json);
  if (reports.html) changes.write(reports.html, elementsPage(json));

  const byFamily = groupBy(mutants, ({ family }) => family);
  const { code, ...shown } = findings;
  return {
    score: scoreOf(mutants).score,
    families: Object.fromEntries(
      FAMILIES.flatMap((family) => (byFamily.has(family) ? [[family, scoreOf(byFamily.get(family) ?? [])]] : [])),
    ),
    ...shown,
    failures: failuresOf(findings, options, Boolean(baseline)),
    reports,
  };
}
