import { inSentence, labelOf } from '../../element/names';
import type { Step } from '../../plan/plan';
import type { Refusal } from '../app-map';
import { unlessDeclined } from '../declined';
import { fieldKey, type PageForm } from '../forms';
import { listIn } from '../lists';
import type { Visitor } from '../visitor';
import type { Home } from './home';
import { checkRefusal, submitForm, type Filling } from './submit';

/**
 * Submits the form empty. That reaches the server only where a field is known to be required, because an empty
 * record that the app accepts has no marker to find it by.
 */
export async function tryEmpty(
  visitor: Visitor,
  filling: Filling,
  form: PageForm,
  home: Home | undefined,
  onServer: boolean,
): Promise<Refusal | 'accepted' | undefined> {
  const required = form.typed.some(
    (at) => at.field?.required === true || (filling.errors.has(fieldKey(at)) && !filling.refused.has(fieldKey(at))),
  );
  filling.extent = 'none';
  const submission = await unlessDeclined(submitForm(visitor, filling, required ? 'refuse' : 'try'));
  if (!submission) return undefined;
  if (submission.accepted) return 'accepted';
  const input = form.typed.length > 1 ? 'an empty form' : 'a blank entry';
  const checks = await checkRefusal(visitor, filling, submission);
  if (checks.length) return { input, steps: submission.steps, checks, data: {} };

  // A list that lives in the browser has a count that no other test moves.
  const [before, after] = [submission.before, visitor.view].map(
    (view) => listIn(view, home?.list ?? '')?.rows.length ?? 0,
  );
  if (!home || onServer || before !== after || home.holder.target.selector.role === 'row') return undefined;
  const count: Step = { action: 'verifyCount', target: home.holder.target, args: [{ exactly: after }] };
  return { input, steps: submission.steps, checks: [count], data: {} };
}

/** Submits only the marked name. The caller removes the record if the app accepts it. */
export async function tryNameOnly(visitor: Visitor, filling: Filling): Promise<Refusal | 'accepted' | undefined> {
  filling.extent = 'name';
  const submission = await unlessDeclined(submitForm(visitor, filling, 'create'));
  if (!submission) return visitor.wrote ? 'accepted' : undefined;
  if (submission.accepted) return 'accepted';
  const checks = await checkRefusal(visitor, filling, submission);
  const [problem] = submission.problems;
  const input = problem ? `a missing ${inSentence(labelOf(problem.element))}` : 'missing details';
  return checks.length ? { input, steps: submission.steps, checks, data: submission.data } : undefined;
}
