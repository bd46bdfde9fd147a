import { Declined, unlessDeclined } from '../explore/declined';
import type { Visitor } from '../explore/visitor';
import { isAssertion, layersOf, stepsOf, type Plan, type Step } from '../plan/plan';

/**
 * Runs a plan under the guard, in a fresh context and with fresh data. Assertions that do not hold this time are
 * added to `unsteady`. Resolves to the reason why the plan cannot be a test, if there is one.
 */
export async function replay(visitor: Visitor, plan: Plan, unsteady: Set<Step>): Promise<string | undefined> {
  let problem: string | undefined;
  try {
    await visitor.begin({ signedOut: plan.signedOut, fresh: true });
    visitor.use(plan.data);
    for (const step of stepsOf(plan.steps)) {
      if (!isAssertion(step) || step.vital) await visitor.perform(step);
      else if (!(await unlessDeclined(visitor.perform(step)))) unsteady.add(step);
    }
    await visitor.finish();
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    problem = `it does not repeat: ${error.message}`;
  }
  if (!plan.cleanUp || !visitor.wrote || (plan.cleanUp.when === 'failed' && !problem)) return problem;
  visitor.tolerant = true;
  const removed = await unlessDeclined(visitor.follow(plan.cleanUp.run.steps).then(() => true));
  return problem ?? (removed ? undefined : 'it could not remove its own data');
}

export function without(unsteady: Set<Step>, plan: Plan): Plan {
  const steady = (steps: Step[]): Step[] => steps.filter((step) => !unsteady.has(step));
  const { cleanUp } = plan;
  return {
    ...plan,
    steps: plan.steps.flatMap((item): Plan['steps'] =>
      'routine' in item ? [{ ...item, steps: steady(item.steps) }] : steady([item]),
    ),
    cleanUp: cleanUp && { ...cleanUp, run: { ...cleanUp.run, steps: steady(cleanUp.run.steps) } },
  };
}

/** Whether the last thing that the plan does is checked. A dialog's expected message is a check too. */
export function endsInCheck(plan: Plan): boolean {
  const last = stepsOf(plan.steps).at(-1);
  return (
    !!last &&
    (isAssertion(last) ||
      layersOf(last).some(({ action, options }) => action === 'verifyRequest' || !!options?.message))
  );
}
