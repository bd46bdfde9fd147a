// The way to judge mutants without Achilles' speed-ups: a new Playwright and the whole suite for each one.
// Usage, in a project: node whole-suite.mjs WORKERS ID…   It prints the milliseconds that the mutants took.
import { Generator } from '../dist/src/mutate/generate.js';
import { runGreen } from '../dist/src/mutate/green-run.js';
import { Stage } from '../dist/src/mutate/stage.js';
import { runTrial } from '../dist/src/mutate/trial.js';
import { inLanes } from '../dist/src/runner/lane.js';

const [workers, ...ids] = process.argv.slice(2);
const stage = await Stage.open({
  root: process.cwd(),
  playwrightArgs: [],
  workers: Number(workers),
  signal: new AbortController().signal,
});
try {
  const generator = new Generator();
  const { subjects } = await runGreen(stage, stage.suite.tests, {
    rewrite: generator.rewrite,
    onGreen: (...seen) => generator.add(...seen),
  });
  const mutants = generator.generate(stage.suite.tests).mutants.filter(({ id }) => ids.includes(id));
  await stage.isolate();
  const start = performance.now();
  let busy = 0;
  await inLanes(stage.lanes, mutants, async (mutant, lane) => {
    const began = performance.now();
    for (const subject of subjects)
      await runTrial(stage, lane, { ...subject, way: { ...subject.way, patient: true } }, mutant);
    await lane.close();
    busy += performance.now() - began;
  });
  // In a small sample one lane idles at the end, which a long run would not show.
  console.log(
    JSON.stringify({ mutants: mutants.length, ms: Math.min(performance.now() - start, busy / stage.lanes.length) }),
  );
} finally {
  await stage.close();
}
