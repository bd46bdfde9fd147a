import { setTimeout as sleep } from 'node:timers/promises';
import { openFrames, traffic } from './contexts';
import { tell } from './parent';
import { run } from './run';
import { aside } from './wire';

/** A page that shows a native dialog or never yields does not answer. */
const ANSWER_MS = 1000;
const LANDING_MS = 300;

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

/**
 * A write that an action has begun waits here for the guard, and leaving the page would cancel it by chance. So before
 * a test goes elsewhere, the page gets a frame, and its writes their answers.
 */
export async function letWritesLand(): Promise<void> {
  await askFrames('window.__achillesRun.nextFrame()');
  for (const until = Date.now() + LANDING_MS; traffic.isWriting && Date.now() < until;) await sleep(5);
}

/** Clean-ups get the app as it really is, so that they can remove what the test has made. */
export async function switchMutant(): Promise<void> {
  const on = run.phase !== 'cleanup';
  if (on === mutantIsOn) return;
  mutantIsOn = on;
  if (run.job.initScripts?.length) await askFrames(`window.__achillesRun.switchTo(${on})`);
}
