import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { onTestFinished } from 'vitest';
import type { OnboardResult } from '../../src/workflow/onboard-result';
import type { Outcome, Running, ScratchFolder, ScratchProject } from './project';

const TSC = createRequire(__filename).resolve('typescript/bin/tsc');

/** The default budget for exploring, and as much again for the replays and three runs on a busy machine. */
export const WHOLE_RUN_MS = 600_000;

/** What `start` gives for each app in tests/apps. */
export interface App<State = unknown> {
  url: string;
  port: number;
  state: State;
  requests: { method: string; host: string; path: string; body: string }[];
  close: () => Promise<void>;
}

export type Onboarded = OnboardResult & Outcome;

export async function forThisTest<T extends { close: () => Promise<void> }>(starting: Promise<T>): Promise<T> {
  const app = await starting;
  onTestFinished(() => app.close());
  return app;
}

export function loginFile({ user, password }: { user: string; password: string }): Record<string, string> {
  return { '.env': `E2E_USER=${user}\nE2E_PASSWORD=${password}\n` };
}

/** The result of an `onboard --json` that has to succeed. */
export async function resultOf(running: Running): Promise<Onboarded> {
  const outcome = await running;
  if (outcome.code !== 0) throw new Error(`onboard exited with ${outcome.code}:\n${outcome.stderr}${outcome.stdout}`);
  return { ...(JSON.parse(outcome.stdout) as OnboardResult), ...outcome };
}

export function onboard(project: ScratchProject, url: string, ...flags: string[]): Promise<Onboarded> {
  return resultOf(project.achilles(['onboard', url, '--json', ...flags]));
}

/** Resolves when the command reports this stage. */
export function untilStage(running: Running, stage: RegExp): Promise<void> {
  return new Promise((resolve, reject) => {
    let printed = '';
    running.child.stderr?.on('data', (text: string) => stage.test((printed += text)) && resolve());
    running.then(({ stderr }) => reject(new Error(`The command ended before ${stage}:\n${stderr}`)), reject);
  });
}

/** The text of every file outside node_modules, by its path. */
export function filesIn(project: ScratchFolder, folder = '.'): Record<string, string> {
  const entries = readdirSync(project.path(folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (entry.name === 'node_modules') return [];
    return entry.isDirectory() ? Object.entries(filesIn(project, path)) : [[path, project.read(path)]];
  });
  return Object.fromEntries(entries);
}

/** The source of all the specs that a run names. */
export function specsOf(project: ScratchFolder, { tests }: OnboardResult): string {
  return [...new Set(tests.map(({ file }) => file))].map(project.read).join('\n');
}

export function typeCheck(project: ScratchProject): Running {
  const sources = Object.keys(filesIn(project)).filter((path) => path.endsWith('.ts'));
  return project.node([TSC, '--strict', '--noEmit', '--skipLibCheck', '--module', 'nodenext', ...sources]);
}

export function writesTo({ requests }: App): string[] {
  return requests.filter(({ method }) => !/^(GET|HEAD)$/.test(method)).map(({ method, path }) => `${method} ${path}`);
}
