import { setTimeout as sleep } from 'node:timers/promises';
import { openFrames } from './contexts';
import { tell } from './parent';
import { run } from './run';
import { aside } from './wire';

/** A page that shows a native dialog or never yields does not answer. */
const ANSWER_MS = 1000;

let mutantIsOn = true;

/** What each frame answers in time. A frame that throws or is too slow gives undefined. */
export function askFrames<T>(expression: string): Promise<(T | undefined)[]> {
  const answers = aside(() => openFrames().map((frame) => frame.evaluate<T>(expression).catch(() => undefined)));
  return Promise.all(answers.map((answer) => Promise.race([answer, sleep(ANSWER_MS, undefined, { ref: false })])));
}

/** Tells the parent which of the job's expressions hold in a page of the test. */
export async function runChecks(at: string): Promise<void> {
  for (const [name, expression] of Object.entries(run.job.checks ?? {})) {
    const asked = `(async () => location.href !== 'about:blank' && Boolean(await (\n${expression}\n)))()`;
    if ((await askFrames<boolean>(asked)).includes(true)) tell({ type: 'checked', name, at });
  }
}

/** Clean-ups get the app as it really is, so that they can remove what the test has made. */
export async function switchMutant(): Promise<void> {
  const on = run.phase !== 'cleanup';
  if (on === mutantIsOn) return;
  mutantIsOn = on;
  if (run.job.initScripts?.length) await askFrames(`window.__achillesRun.switchTo(${on})`);
}
