// Wraps a generated suite's `test`, to redesign its pages and to note which element each step really finds.
import { appendFileSync } from 'node:fs';
import { redesign } from './page.js';

export function withRedesign(test) {
  const plan = JSON.parse(process.env.BENCH_PLAN ?? '{}');
  return test.extend({
    context: async ({ context }, use, { title }) => {
      await context.addInitScript(redesign, { seed: plan.seed, remove: plan.remove?.[title] });
      await use(context);
    },
    steps: async ({ steps }, use, { title }) => {
      let index = 0;
      const noting =
        (method) =>
        async (...args) => {
          const [element, page] = args;
          const named = typeof page === 'string' && /^\w+$/.test(`${element}${page}`) && method !== 'verifyAbsence';
          const truths = () =>
            steps
              .locator(
                element,
                page,
                args.findLast((arg) => arg?.row),
              )
              .evaluateAll((found) => found.map(({ dataset }) => dataset.truth));
          const acts = !method.startsWith('verify');
          const step = index++;
          const note = async () =>
            appendFileSync(
              plan.log,
              `${JSON.stringify({ title, step, acts, entry: `${page}.${element}`, truths: await truths() })}\n`,
            );
          if (named && acts)
            await steps
              .locator(
                element,
                page,
                args.findLast((arg) => arg?.row),
              )
              .first()
              .waitFor({ state: 'attached', timeout: 3000 })
              .then(note);
          const result = await steps[method](...args);
          if (named && !acts) await note();
          return result;
        };
      await use(
        plan.log
          ? new Proxy(steps, {
              get: (_, method) =>
                typeof steps[method] === 'function' && method !== 'locator' ? noting(method) : steps[method],
            })
          : steps,
      );
    },
  });
}
