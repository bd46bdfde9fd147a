import pluralize from 'pluralize';
import { groupBy } from '../project/group-by';
import type { Cause, RepairResult } from './result';

type Reported = RepairResult['tests'][number];

const HEADINGS: Record<Cause, string> = {
  'selector-drift': 'Selector drift',
  'falsely-green': 'Green for the wrong reason',
  'changed-behaviour': 'Changed behaviour',
  'app-error': 'App errors',
  flake: 'Flaky',
  environment: 'Environment',
  blocked: 'Blocked by another test',
};

/** The tests that have something to say, under their causes. */
export function byCause({ tests }: Pick<RepairResult, 'tests'>): [heading: string, tests: Reported[]][] {
  const groups = groupBy(tests, ({ outcome, cause, notable }) =>
    outcome === 'known-defect' ? 'Known defects' : cause ? HEADINGS[cause] : notable && 'Green, and worth a look',
  );
  return [...Object.values(HEADINGS), 'Known defects', 'Green, and worth a look'].flatMap((heading) =>
    groups.has(heading) ? [[heading, groups.get(heading) ?? []]] : [],
  );
}

export function tally({ tests }: Pick<RepairResult, 'tests'>): string {
  const counts = [...groupBy(tests, ({ outcome }) => outcome)].map(([outcome, same]) => `${same.length} ${outcome}`);
  return `${pluralize('test', tests.length, true)}: ${counts.join(', ')}.`;
}

/** Text from the app stays text. */
const inert = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&|~#!]/g, '\\$&');

function fenced(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(3, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function entry({ title, file, line, outcome, reason, evidence = [] }: Reported): string {
  const facts = evidence.flatMap(({ at, before, after, screenshot, error }) => [
    ...((before ?? after)
      ? [
          [at && `- At ${inert(at)}`, before && `- Before: ${inert(before)}`, after && `- Now: ${inert(after)}`]
            .filter(Boolean)
            .join('\n'),
        ]
      : []),
    ...(screenshot ? [`![The page when it failed](${screenshot.split('/').at(-1)})`] : []),
    ...(error ? [fenced(error, 'text')] : []),
  ]);
  return [`### ${inert(title)}`, `**${outcome}**, ${inert(file)}:${line}. ${inert(reason)}`, ...facts].join('\n\n');
}

export function markdown(result: RepairResult): string {
  const sections = byCause(result).flatMap(([heading, tests]) => [`## ${heading}`, ...tests.map(entry)]);
  return `${['# Self-repair', tally(result), ...sections, ...(result.diff ? ['## Changes', fenced(result.diff, 'diff')] : [])].join('\n\n')}\n`;
}
