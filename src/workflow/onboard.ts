import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pluralize from 'pluralize';
import { Explorer } from '../explore/explorer';
import { draftPlans, provePlans } from '../generate/generate';
import { mayWrite } from '../guard/policy';
import type { Plan } from '../plan/plan';
import { ensureBrowser } from '../project/browser';
import { Changes } from '../project/changes';
import { credentials } from '../project/environment';
import { AchillesError } from '../project/errors';
import { projectLayout, type Layout } from '../project/layout';
import { withProjectLock } from '../project/lock';
import { MARKER } from '../project/marker';
import type { Progress } from '../project/progress';
import { readSettings } from '../project/settings';
import { withReadOnlyBrowser } from '../runner/guarded-browser';
import { checkProject } from './init';
import { writeJourneyMap } from './journey-map';
import type { OnboardResult } from './onboard-result';
import { findWritten, writeSuite, type WrittenTest } from './suite-files';
import { keepGreen } from './verify';

const USUAL_REPLAY_MS = 800;

export interface OnboardOptions {
  root: string;
  url: URL;
  budgetMs: number;
  allowWrites?: boolean;
  signal: AbortSignal;
  progress: Progress;
}

/** From a running app to a green suite. The project gets all of it, or stays as it was. */
export function onboard(options: OnboardOptions): Promise<OnboardResult> {
  const { root, url, allowWrites, signal, progress } = options;
  return withProjectLock(root, async () => {
    // What can be known to fail is checked before minutes are spent.
    const layout = projectLayout(root);
    const settings = readSettings(root);
    const login = credentials();
    checkProject(layout);
    const executablePath = await ensureBrowser(progress, signal);

    const explorer = await Explorer.open({ ...settings, url, allowWrites, credentials: login, executablePath, signal });
    const changes = new Changes(root);
    try {
      return await buildSuite(explorer, layout, changes, executablePath, options);
    } catch (error) {
      changes.rollBack();
      throw error;
    } finally {
      await explorer.close();
    }
  });
}

async function buildSuite(
  explorer: Explorer,
  layout: Layout,
  changes: Changes,
  executablePath: string | undefined,
  options: OnboardOptions,
): Promise<OnboardResult> {
  const { budgetMs, allowWrites, signal, progress } = options;
  progress.stage(`Exploring ${options.url.href}`, budgetMs);
  const map = await explorer.explore(budgetMs);
  const { rules, findings } = explorer.shared;

  const drafts = draftPlans(map);
  const earlier = findWritten(layout, drafts);
  const unwritten = drafts.filter((plan) => !earlier.some((test) => test.plan === plan));
  progress.stage(
    `Replaying ${pluralize('journey', unwritten.length, true)} from ${pluralize('screen', map.screens.length, true)}`,
    unwritten.length * USUAL_REPLAY_MS,
  );
  const proven = await provePlans(explorer, unwritten);

  const write = (plans: Plan[]): WrittenTest[] => {
    changes.rollBack();
    // The setup project writes a live session here, which must go if the rest is undone.
    if (!existsSync(join(layout.root, layout.signInState))) changes.write(layout.signInState, '{}');
    return writeSuite(layout, changes, rules.app, map, plans);
  };
  const verify = (env: NodeJS.ProcessEnv): ReturnType<typeof keepGreen> =>
    keepGreen(proven.plans, {
      layout,
      signal,
      progress,
      write,
      env: { ...env, E2E_BASE_URL: rules.app.href, E2E_ALLOW_WRITES: allowWrites ? '1' : '' },
    });
  const { tests, failed } = await (mayWrite(rules.app, rules)
    ? verify({})
    : withReadOnlyBrowser(rules, executablePath, verify));

  const skipped = [
    ...map.skipped,
    ...proven.skipped,
    ...[...failed].map(([{ title }, why]) => ({ what: `the test "${title}"`, why })),
  ];
  if (!tests.length && !earlier.length && !findings.size) {
    const reasons = skipped.slice(-5).map(({ what, why }) => `\n  ${what}: ${why}`);
    throw new AchillesError(
      'NOTHING_TO_TEST',
      `No journey in ${rules.app.href} gave a test that passes.${reasons.join('')}`,
      'Check that this URL shows the app in a browser.',
    );
  }
  const inLists = await explorer.leftInLists();
  const markerOf = ({ what }: { what: string }): string => MARKER.exec(what)?.[0] ?? what;
  const unremovable = [...tests, ...earlier].filter(
    ({ plan }) => plan.writes && !plan.cleanUp && plan.data.name && !plan.refused,
  );
  const result: OnboardResult = {
    screens: map.screens.map(({ title, url, kind }) => ({ name: title, url, kind })),
    tests: [...tests, ...earlier].map((test) => ({
      title: test.plan.title,
      file: test.file,
      writes: !!test.plan.writes,
      isNew: tests.includes(test),
    })),
    skipped,
    findings: [...findings.values()],
    leftBehind: [
      ...map.leftBehind,
      ...inLists.filter((left) => !map.leftBehind.some((known) => markerOf(known) === markerOf(left))),
      ...unremovable.map(({ plan, file }) => ({ what: `one record for each run of "${plan.title}"`, where: file })),
    ],
    journeyMap: layout.journeyMap,
    runCommand: layout.runCommand,
  };
  return { ...result, journeyMap: writeJourneyMap(layout, changes, result) };
}
