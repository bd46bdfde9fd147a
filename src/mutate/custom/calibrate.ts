import { resolve } from 'node:path';
import type { Browser, BrowserContextOptions, LaunchOptions } from '@playwright/test';
import { browserPath } from '../../project/browser';
import { AchillesError } from '../../project/errors';
import { injection } from '../../project/injection';
import { loadPlaywright } from '../../project/playwright';
import { inLanes } from '../../runner/lane';
import { appIsDown } from '../../runner/session';
import { firstLine, runGreen } from '../green-run';
import type { MutateOptions } from '../options';
import { requireKnownIds } from '../sample';
import { Stage } from '../stage';
import { runTrial } from '../trial';
import { CONTROL, DEFAULT_FILE, readMutations, type Mutation, type MutationsFile } from './file';
import { checkOf, customMutant } from './mutants';

/** How long a page gets to make the expression true. */
const SETTLE_MS = 1500;

export interface Calibration {
  id: string;
  /** Absent if it has no `appliedWhen`. */
  withMutant?: boolean;
  without?: boolean;
  ok: boolean;
}

type Reading = Pick<Calibration, 'withMutant' | 'without'>;

/** Reads whether each expression ever holds in its tests, with the mutant and without. */
async function inTests(
  stage: Stage,
  mutations: Mutation[],
  file: MutationsFile,
  root: string,
): Promise<Map<string, Reading>> {
  const readings = new Map<string, Reading>();
  if (!mutations.length) return readings;
  const mutants = mutations.map((mutation) => customMutant(mutation, file, stage.suite.tests, root));
  const tests = stage.suite.tests.filter(({ id }) =>
    mutants.some(({ covers }) => covers.some(({ test }) => test === id)),
  );
  const checks = Object.fromEntries(mutations.map((mutation) => [mutation.id, checkOf(mutation, file) ?? '']));
  const heldIn = new Set<string>();
  const { subjects } = await runGreen(stage, tests, {
    checks,
    onGreen: (test, { checked }) => [...checked.keys()].forEach((id) => heldIn.add(`${test.id} ${id}`)),
  });
  await stage.beginResetting(subjects.some(({ writes }) => writes));
  await inLanes(stage.lanes, mutants, async (mutant, lane) => {
    const reading = {
      withMutant: false,
      without: mutant.covers.some(({ test }) => heldIn.has(`${test} ${mutant.id}`)),
    };
    for (const subject of subjects.filter(({ tests: own }) =>
      own.some(({ id }) => mutant.covers.some(({ test }) => test === id)),
    ))
      reading.withMutant ||= (await runTrial(stage, lane, subject, mutant)).applied;
    readings.set(mutant.id, reading);
  });
  return readings;
}

async function readAtStart(
  browser: Browser,
  use: BrowserContextOptions,
  file: MutationsFile,
  mutation: Mutation,
  mutated: boolean,
): Promise<boolean> {
  const context = await browser.newContext({
    ...use,
    viewport: mutation.checkViewport ?? file.viewport ?? use.viewport,
  });
  try {
    for (const content of mutated ? injection(mutation) : []) await context.addInitScript({ content });
    const page = await context.newPage();
    await page.goto(file.startPath ?? '/');
    const rendered = file.control
      ? page.locator(file.control).first().waitFor({ state: 'attached', timeout: 10_000 })
      : undefined;
    // The mutant may be what breaks the page, or the way to what it changes.
    await Promise.resolve(rendered)
      .then(() => file.beforeCheck?.(page))
      .catch((error: unknown) => (mutated ? undefined : Promise.reject(error as Error)));
    const holds = `(async () => Boolean(await (${checkOf(mutation, { ...file, control: undefined })})))()`;
    const look = (): Promise<boolean> => page.evaluate<boolean>(holds).catch(() => false);
    // Without the mutant it must be false once the page has settled, and with it, true by then.
    for (const until = Date.now() + SETTLE_MS; (await look()) !== mutated && Date.now() < until;)
      await page.waitForTimeout(50);
    return await look();
  } catch (cause) {
    const { message } = cause as Error;
    throw (
      appIsDown(message) ??
      new AchillesError(
        'BAD_FILE',
        `${file.name}: the start page cannot be checked: ${firstLine(message)}`,
        'Correct startPath, control or beforeCheck.',
        { cause },
      )
    );
  } finally {
    await context.close();
  }
}

/** Opens the file's start page with the options and the session of the suite's first project. */
async function atStartPage(
  { suite }: Stage,
  mutations: Mutation[],
  file: MutationsFile,
  root: string,
): Promise<Map<string, Reading>> {
  const readings = new Map<string, Reading>();
  if (!mutations.length) return readings;
  const { use = {}, baseURL } = suite.projects[suite.tests.find(({ unfit }) => !unfit)?.project ?? ''] ?? {};
  const {
    launchOptions = {},
    contextOptions,
    storageState,
    channel,
  } = use as {
    launchOptions?: LaunchOptions;
    contextOptions?: object;
    storageState?: string | object;
    channel?: string;
  };
  const options = {
    ...contextOptions,
    ...use,
    baseURL,
    storageState: typeof storageState === 'string' ? resolve(root, storageState) : storageState,
  } as BrowserContextOptions;
  const executablePath = launchOptions.executablePath ?? (channel ? undefined : browserPath());
  const browser = await loadPlaywright(root).chromium.launch({
    channel,
    ...launchOptions,
    executablePath,
    handleSIGINT: false,
  });
  try {
    for (const mutation of mutations) {
      const without = await readAtStart(browser, options, file, mutation, false);
      readings.set(mutation.id, { without, withMutant: await readAtStart(browser, options, file, mutation, true) });
    }
    return readings;
  } finally {
    await browser.close();
  }
}

/** Checks that each `appliedWhen` is true with its mutant and false without it. */
export async function calibrate(options: MutateOptions): Promise<Calibration[]> {
  const { root, only, progress } = options;
  const file = await readMutations(root, options.mutationsFile);
  if (!file)
    throw new AchillesError(
      'BAD_ARGUMENT',
      '--calibrate is for hand-written mutants, and there are none.',
      `Write them in ${DEFAULT_FILE}, or name their file with --config.`,
    );
  if (only)
    requireKnownIds(
      only,
      file.mutations.map(({ id }) => id),
    );
  const mutations = file.mutations.filter(({ id }) => id !== CONTROL && (!only || only.includes(id)));
  const checked = mutations.filter(({ appliedWhen }) => appliedWhen);
  const hasOwnPage = ({ checkViewport }: Mutation): boolean =>
    Boolean(file.startPath ?? file.beforeCheck ?? file.viewport ?? checkViewport);

  progress.stage('Calibrating');
  const stage = await Stage.open(options);
  try {
    for (const mutation of mutations) customMutant(mutation, file, stage.suite.tests, root);
    const readings = new Map([
      ...(await atStartPage(stage, checked.filter(hasOwnPage), file, root)),
      ...(await inTests(
        stage,
        checked.filter((mutation) => !hasOwnPage(mutation)),
        file,
        root,
      )),
    ]);
    return mutations.map(({ id }) => ({
      id,
      ...readings.get(id),
      ok: readings.get(id)?.withMutant === true && !readings.get(id)?.without,
    }));
  } finally {
    await stage.close();
  }
}
