import { elementName, inSentence, labelOf } from '../../element/names';
import { isStable } from '../../element/stable-text';
import type { PageElement, View } from '../../element/view';
import { vocabulary, wordsOf } from '../../element/words';
import type { Intent } from '../../guard/policy';
import type { Datum, Step } from '../../plan/plan';
import { groupBy } from '../../project/group-by';
import { MARKER } from '../../project/marker';
import { aimAt, mustAimAt } from '../aim';
import { pathTo, type Place, type Refusal } from '../app-map';
import { Declined, unlessDeclined } from '../declined';
import { fieldKey, formsIn, type PageForm } from '../forms';
import { mentions } from '../lists';
import { checkMessages, checkText, newTexts } from '../text-checks';
import type { Outcome, Visitor } from '../visitor';
import { isPicker, pickFirst } from './pick';
import { entriesFor, NAME_ROOM } from './values';

const MOST_ATTEMPTS = 6;
const soundsLikeName = vocabulary('name, title, subject, username, label, summary');
const soundsLikeSuccess = vocabulary('saved, created, added, success, successfully, thanks, thank you');
const soundsLikeLettersOnly = /only (contain )?letters|letters (and (numbers|digits) )?only|alpha(numeric|betic)/i;

/** A form for new records, and what its errors have taught so far. */
export class Filling {
  /** Which fields to fill: as the form itself suggests, all, the name alone, or none. */
  extent: 'marked' | 'all' | 'name' | 'none' = 'marked';
  /** The name has no label and no hyphen, for a field that is short or takes only letters. */
  bare = false;
  readonly errors = new Map<string, string[]>();
  readonly refused = new Map<string, string[]>();

  constructor(
    readonly place: Place,
    readonly key: string,
    public noun: string,
  ) {}

  get nameDatum(): Datum {
    const label = wordsOf(this.noun).join('').slice(0, 12);
    return { unique: this.bare ? '' : /^[a-z]+$/.test(label) ? label : 'record' };
  }
}

export interface Submission {
  /** From the start of a journey to the submit. */
  steps: Step[];
  data: Record<string, Datum>;
  /** The page just before the submit. */
  before: View;
  outcome?: Outcome;
  /** The step that filled each field. */
  entered: Map<string, Step>;
  /** The fields that were refused, each with the error that it shows. */
  problems: { element: PageElement; text: string }[];
  accepted: boolean;
}

function identifying({ typed }: PageForm): PageElement | undefined {
  const texts = typed
    .filter((at) => !isPicker(at))
    .filter(({ field }) => /^(text|textarea|editor)$/.test(field?.type ?? '') && (field?.maxLength ?? NAME_ROOM) >= 10);
  return (
    texts.find((at) => soundsLikeName(at.name, at.field?.key) && at.field?.required) ??
    texts.find((at) => at.field?.required) ??
    texts.find((at) => soundsLikeName(at.name, at.field?.key)) ??
    texts[0] ??
    typed[0]
  );
}

function isBlank({ field, states }: PageElement, { fields }: PageForm): boolean {
  if (field?.type === 'radio') return !fields.some((at) => at.field?.key === field.key && at.states.checked === 'true');
  if (field?.type === 'picker') return /^(|select|choose|pick)(\s.*|…|\.*)$/i.test(field.value);
  return field?.type === 'checkbox' ? states.checked !== 'true' : !field?.value;
}

function wants(filling: Filling, element: PageElement, form: PageForm): boolean {
  const { field } = element;
  if (filling.extent === 'none') return false;
  if (element.ref === identifying(form)?.ref) return true;
  if (filling.extent === 'name') return false;
  if (filling.errors.has(fieldKey(element))) return true;
  if (!isBlank(element, form)) return false;
  const marksRequired = form.fields.some((at) => at.field?.required);
  const optional =
    field?.type === 'checkbox' ||
    (isPicker(element) && filling.extent !== 'all') ||
    element.role === 'listbox' ||
    element.role === 'searchbox' ||
    /filter|search/i.test(element.name);
  return !!field?.required || field?.type === 'password' || ((filling.extent === 'all' || !marksRequired) && !optional);
}

function problemsIn(view: View, before: View, form: PageForm, submitted: boolean): Submission['problems'] {
  const errors = newTexts(before, view).filter(({ message, role }) => message?.error ?? role === 'alert');
  return form.fields.flatMap((element) => {
    const label = labelOf(element).toLowerCase();
    const listed = label ? errors.find(({ text }) => text.toLowerCase().includes(label))?.text : undefined;
    const text =
      element.field?.problem?.text ??
      (form.form.validates && !submitted ? element.field?.browserProblem : undefined) ??
      (form.fields.some((at) => at.field?.problem) ? undefined : listed);
    return text === undefined ? [] : [{ element, text }];
  });
}

/** Opens the form afresh, fills it as far as is known, and submits it. */
export async function submitForm(visitor: Visitor, filling: Filling, intent: Intent): Promise<Submission> {
  const { place } = filling;
  const formNow = (): PageForm | undefined => formsIn(visitor.view).find(({ key }) => key === filling.key);
  await visitor.begin();
  await visitor.follow(pathTo(place));
  const opened = formNow();
  if (!opened) throw new Declined('the form is not there after a reload');
  filling.bare ||= (identifying(opened)?.field?.maxLength ?? NAME_ROOM) < NAME_ROOM;
  const data: Record<string, Datum> = { name: filling.nameDatum };
  visitor.use(data);

  const steps = pathTo(place);
  const entered = new Map<string, Step>();
  let last = identifying(opened);
  for (const key of new Set(opened.fields.map(fieldKey))) {
    const form = formNow();
    const element = form?.fields.find((at) => fieldKey(at) === key && !MARKER.test(at.name));
    if (!form || !element || !wants(filling, element, form)) continue;
    if (isPicker(element)) {
      steps.push(...((await unlessDeclined(pickFirst(visitor, element, place.screen))) ?? []));
      continue;
    }
    const entries = entriesFor(
      element,
      filling.errors.get(key) ?? [],
      element.ref === identifying(form)?.ref,
      visitor.values.name ?? '',
    );
    const entry = entries.find(({ value }) => !filling.refused.get(key)?.includes(JSON.stringify(value))) ?? entries[0];
    if (!entry) continue;
    Object.assign(data, entry.data);
    visitor.use(data);
    const unnamed = element.field?.type === 'radio' && !isStable(element.name);
    const aim = await aimAt(visitor, element, place.screen, unnamed ? { name: elementName(key, 'option') } : {});
    if (!aim) continue;
    steps.push(
      (
        await visitor.perform({
          action: entry.action,
          ...aim,
          args: entry.value === undefined ? [] : [entry.value],
          intent,
        })
      ).step,
    );
    entered.set(key, steps.at(-1) as Step);
    if (entry.action === 'fill' && element.field?.type !== 'textarea') last = element;
  }

  const before = visitor.view;
  const filled = formNow() ?? opened;
  const { submit } = filled;
  let outcome: Outcome | undefined;
  if (!submit?.disabled) {
    const field = filled.fields.find((at) => last && fieldKey(at) === fieldKey(last)) ?? filled.fields[0];
    if (!field) throw new Declined('the form went away while it was being filled');
    const step: Step = submit
      ? { action: 'click', ...(await mustAimAt(visitor, submit, place.screen)), intent }
      : { action: 'press', ...(await mustAimAt(visitor, field, place.screen)), args: ['Enter'], intent };
    outcome = await visitor.perform(step);
    steps.push(outcome.step);
  }

  const { view, values } = visitor;
  const listed = view.lists.some(({ rows }) =>
    rows.some(
      (row) => mentions(row, values.name ?? '') && !view.elements.some((at) => at.row === row.ref && at.message),
    ),
  );
  const still = listed ? undefined : formNow();
  const problems = still ? problemsIn(view, before, still, !!outcome?.wrote) : [];
  const complains = !!still && newTexts(before, view).some(({ message }) => message?.error);
  const rows = ({ lists }: View): number => lists.flatMap((list) => list.rows).length;
  const movedOn =
    !still ||
    entered.size > 0 ||
    rows(view) > rows(before) ||
    newTexts(before, view).some(({ text }) => soundsLikeSuccess(text));
  const accepted = !outcome?.rejected && !problems.length && !complains && (listed || (!!outcome?.wrote && movedOn));
  return { steps, data, before, outcome, entered, problems, accepted };
}

/** Assertions on how the form refused its input. */
export async function checkRefusal(
  visitor: Visitor,
  filling: Filling,
  { problems, before, outcome }: Submission,
): Promise<Step[]> {
  const { screen } = filling.place;
  const checks: Step[] = [];
  const distinct = groupBy(problems, ({ element }) => fieldKey(element));
  for (const { element } of [...distinct.values()].flatMap((same) => same.slice(0, 1)).slice(0, 2)) {
    const { ref, text = '' } = element.field?.problem ?? {};
    const name = elementName(element.field?.type === 'radio' ? fieldKey(element) : labelOf(element), 'error');
    if (ref)
      checks.push(...(await checkText(visitor, { ...element, text }, screen, { ref, name, single: true, rule: true })));
    else if (element.field?.browserProblem && !outcome?.wrote) {
      checks.push({ action: 'verifyState', ...(await mustAimAt(visitor, element, screen)), args: ['invalid'] });
    }
  }
  if (checks.length) return checks;
  const submit = formsIn(visitor.view).find(({ key }) => key === filling.key)?.submit;
  if (submit?.disabled && !outcome)
    return [{ action: 'verifyState', ...(await mustAimAt(visitor, submit, screen)), args: ['disabled'] }];
  return outcome?.sessionMessage ? [] : checkMessages(visitor, before, screen);
}

/** The accepted steps, with one field's value put back to what was refused. */
function withRefusedValue(accepted: Submission, refused: Submission, key: string): Step[] {
  const wrong = refused.entered.get(key);
  const right = accepted.entered.get(key);
  return [
    ...accepted.steps.slice(0, -1).map((step) => (step === right && wrong ? wrong : step)),
    ...refused.steps.slice(-1),
  ];
}

function learn(filling: Filling, { problems, entered }: Submission): void {
  if (!problems.length) filling.extent = 'all';
  for (const { element, text } of problems) {
    const key = fieldKey(element);
    const value = entered.get(key)?.args?.[0];
    filling.errors.set(key, [...(filling.errors.get(key) ?? []), text]);
    if (soundsLikeLettersOnly.test(text) && !filling.bare) filling.bare = true;
    else if (value) filling.refused.set(key, [...(filling.refused.get(key) ?? []), JSON.stringify(value)]);
  }
}

/** Submits the form until it is accepted, learning from each refusal. The first refused value makes a test too. */
export async function submitUntilAccepted(
  visitor: Visitor,
  filling: Filling,
): Promise<Submission & { refusals: Refusal[] }> {
  let complaint = '';
  let first: { submission: Submission; element: PageElement; checks: Step[] } | undefined;
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const submission = await submitForm(visitor, filling, 'create');
    const { accepted, problems, entered, data, before } = submission;
    if (accepted) {
      if (!first?.checks.length || !filling.refused.has(fieldKey(first.element)))
        return { ...submission, refusals: [] };
      const steps = withRefusedValue(submission, first.submission, fieldKey(first.element));
      const input = `an invalid ${inSentence(labelOf(first.element))}`;
      return {
        ...submission,
        refusals: [{ input, steps, checks: first.checks, data: { ...first.submission.data, ...data } }],
      };
    }
    complaint = problems[0]?.text ?? newTexts(before, visitor.view).find(({ message }) => message)?.text ?? '';
    const wrong = problems.find(({ element }) => entered.get(fieldKey(element))?.action === 'fill');
    if (wrong)
      first ??= {
        submission,
        element: wrong.element,
        checks: await checkRefusal(visitor, filling, { ...submission, problems: [wrong] }),
      };
    const fields = formsIn(before).find(({ key }) => key === filling.key)?.fields ?? [];
    if (!problems.length && (filling.extent === 'all' || entered.size === fields.length)) break;
    learn(filling, submission);
  }
  throw new Declined(
    complaint ? `it refused every input that was tried: ${complaint}` : 'submitting it created nothing',
  );
}
