import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Changes } from '../project/changes';
import { groupBy } from '../project/group-by';
import type { Layout } from '../project/layout';
import { redact } from '../project/redact';
import { readTextFile } from '../project/text-file';
import type { OnboardResult } from './onboard-result';

const STAMP = /<!-- achilles journey-map version 1, digest (\w+) -->\n$/;

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
}

/** Text from the app, made to show as it is in a table cell or a list item. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&~$]/g, '\\$&');
}

function table(title: string, columns: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return rows.length
    ? [
        `## ${title}`,
        [line(columns), line(columns.map(() => '---')), ...rows.map((row) => line(row.map(plain)))].join('\n'),
      ]
    : [];
}

function markdown({ screens, tests, findings, skipped, leftBehind }: OnboardResult): string {
  const files = [...groupBy(tests, ({ file }) => file)].flatMap(([file, inFile]) => [
    `### ${plain(file)}`,
    inFile.map(({ title, writes }) => `- ${plain(title)}${writes ? ' (`@writes`)' : ''}`).join('\n'),
  ]);
  const sections = [
    '# Journey map',
    'What `achilles onboard` found in the app, and what the suite covers.',
    ...table(
      'Screens',
      ['Screen', 'Kind', 'URL'],
      screens.map(({ name, kind, url }) => [name, kind, url]),
    ),
    ...(files.length ? ['## Journeys with a test', ...files] : []),
    ...table(
      'Defects',
      ['Defect', 'Where', 'Seen'],
      findings.map(({ title, url, observed }) => [title, url, observed]),
    ),
    ...table(
      'Skipped',
      ['What', 'Why'],
      skipped.map(({ what, why }) => [what, why]),
    ),
    ...table(
      'Data left behind',
      ['What', 'Where'],
      leftBehind.map(({ what, where }) => [what, where]),
    ),
  ];
  return redact(`${sections.join('\n\n')}\n\n`);
}

function isOursUnedited(text: string): boolean {
  const source = text.replaceAll('\r\n', '\n');
  return STAMP.exec(source)?.[1] === digestOf(source.replace(STAMP, ''));
}

/** Writes the map and returns its path. A map that somebody has edited stays, and the new one goes beside it. */
export function writeJourneyMap(layout: Layout, changes: Changes, result: OnboardResult): string {
  const text = markdown(result);
  for (let number = 1; ; number++) {
    const path = number === 1 ? layout.journeyMap : layout.journeyMap.replace(/\.md$/, `-${number}.md`);
    const present = readTextFile(join(layout.root, path));
    if (present !== undefined && !isOursUnedited(present)) continue;
    changes.write(path, `${text}<!-- achilles journey-map version 1, digest ${digestOf(text)} -->\n`);
    return path;
  }
}
