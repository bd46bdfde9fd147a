import pluralize from 'pluralize';
import { appUrl, configuredUrl } from '../project/environment';
import { AchillesError } from '../project/errors';
import { groupBy } from '../project/group-by';
import { installedPlaywright } from '../project/playwright';
import type { OnboardResult } from '../workflow/onboard-result';
import { runCommand } from './command';
import { oneLine, type OutputFlags } from './output';

const MOST_LINES = 12;

function section(title: string, lines: string[], journeyMap: string): string[] {
  const more = lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more in ${journeyMap}`] : [];
  const shown = [...lines.slice(0, MOST_LINES), ...more].map((line) => `  ${oneLine(line)}`);
  return lines.length ? [[title, ...shown].join('\n')] : [];
}

function summary({
  screens,
  tests,
  findings,
  skipped,
  leftBehind,
  journeyMap,
  runCommand: run,
}: OnboardResult): string {
  const added = tests.filter(({ isNew }) => isNew);
  const kept = tests.length - added.length;
  const files = [...groupBy(added, ({ file }) => file)].map(
    ([file, inFile]) => `${String(inFile.length).padStart(3)}  ${file}`,
  );
  const wrote = added.length
    ? `wrote ${pluralize('test', added.length, true)}, green in three shuffled runs`
    : 'wrote no test';
  return [
    [
      `Found ${pluralize('screen', screens.length, true)} and ${wrote}.${kept ? ` The suite had ${kept} of the journeys already.` : ''}`,
      ...files,
    ].join('\n'),
    ...section(
      'Defects in the app, which got no test:',
      findings.map(({ title, url, observed }) => `${title} at ${url}: ${observed}`),
      journeyMap,
    ),
    ...section(
      'Skipped:',
      skipped.map(({ what, why }) => `${what}: ${why}`),
      journeyMap,
    ),
    ...(leftBehind.length
      ? section(
          'Data left behind:',
          leftBehind.map(({ what, where }) => `${what}, at ${where}`),
          journeyMap,
        )
      : ['No data was left behind.']),
    `Journey map:   ${journeyMap}\nRun the suite: ${run}`,
  ].join('\n\n');
}

export function onboardCommand(
  url: string | undefined,
  flags: OutputFlags & { budget: number; allowWrites?: boolean },
): Promise<void> {
  return runCommand(flags, async ({ root, signal, progress }) => {
    const address = url ?? configuredUrl();
    if (!address)
      throw new AchillesError(
        'BAD_ARGUMENT',
        'No URL is given.',
        'Run `achilles onboard http://localhost:3000`, or set E2E_BASE_URL.',
      );
    // Loaded only now, so that a missing Playwright gets its own message.
    installedPlaywright(root);
    const { onboard } = await import('../workflow/onboard.js');
    const data = await onboard({
      root,
      url: appUrl(address),
      budgetMs: flags.budget,
      allowWrites: flags.allowWrites,
      signal,
      progress,
    });
    return { data, text: summary(data), exitCode: data.tests.length ? 0 : 1 };
  });
}
