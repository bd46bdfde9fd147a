import { elementName, labelOf } from '../../element/names';
import type { PageElement } from '../../element/view';
import type { Datum, Step } from '../../plan/plan';
import { mustAimAt } from '../aim';
import type { RecordKind } from '../app-map';
import { controlsIn } from '../controls';
import { formsIn } from '../forms';
import { mentions, partsOf } from '../lists';
import { checkMessages, expectedText } from '../text-checks';
import { ownRow } from './home';
import { actOn, reach, soundsLikeEdit, type Standing, type Subject } from './reach';

const RENAMED = [{ ref: 'renamed' }];

/** The new name holds the old one, so that one clean-up finds the record whether or not the edit was saved. */
export function renamedDatum(bare: boolean): Record<string, Datum> {
  return { renamed: { text: [{ ref: 'name' }, bare ? 'new' : '-edited'] } };
}

async function rename(subject: Subject, at: Standing, shownInRow: string): Promise<RecordKind['edit']> {
  const { visitor, home } = subject;
  const { name = '', renamed = '' } = visitor.values;
  const holding = controlsIn(visitor.view).filter(
    ({ field }) =>
      field &&
      !field.options &&
      !field.readOnly &&
      field.value.includes(name) &&
      !/^(search|checkbox|radio)$/.test(field.type) &&
      !/^(q|search|query)$/.test(field.key),
  );
  const listed = (element: PageElement): number =>
    Number(shownInRow.includes(element.field?.value ?? '')) * 2 + Number(element.field?.value === name);
  const element = holding
    .filter((field) => at.controls.some(({ ref }) => ref === field.ref))
    .sort((a, b) => listed(b) - listed(a))[0];
  const text = element && expectedText(element.field?.value.replace(name, renamed) ?? '', visitor.values);
  if (!element || !text?.whole) return undefined;

  const aim = await mustAimAt(
    visitor,
    element,
    at.screen,
    element.name && !element.name.includes(name) ? {} : { name: elementName(labelOf(element) || 'edit', 'input') },
  );
  const fill = (await visitor.perform({ action: 'fill', ...aim, args: [text.text], intent: 'own' })).step;
  const before = visitor.view;
  const form = formsIn(before).find(({ fields }) => fields.some(({ ref }) => ref === element.ref));
  const submit =
    form?.submit ??
    controlsIn(before).find(
      (control) => !!element.row && control.row === element.row && /^(save|ok|done|update)$/i.test(labelOf(control)),
    );
  const save: Step = submit
    ? { action: 'click', ...(await mustAimAt(visitor, submit, at.screen)) }
    : { action: 'press', ...aim, args: ['Enter'] };
  const outcome = await visitor.perform({ ...save, intent: 'own' }, { saves: visitor.wrote });
  const landed = subject.screens.find(visitor.view) ?? home.screen;
  const checks = outcome.sessionMessage ? [] : await checkMessages(visitor, before, landed);
  if (outcome.wrote) await subject.goHome();
  const own = ownRow(visitor);
  const steps = [...at.trail, fill, outcome.step];
  if (own ? mentions(own.row, renamed) : !home.list && outcome.wrote) {
    const inline =
      !submit && !outcome.wrote
        ? [...at.trail, fill, { action: 'press', ...aim, args: ['Escape'], intent: 'own' as const }]
        : undefined;
    const closed: Step[] =
      submit || aim.target.selector.css?.endsWith(':focus') ? [] : [{ action: 'verifyAbsence', ...aim }];
    return {
      steps,
      checks: [...checks, ...closed],
      shown: [{ action: 'verifyTextContains', ...home.holder, args: [RENAMED] }],
      cancel: inline,
    };
  }
  // The list does not show the edited field, so the form itself must.
  return outcome.wrote && !outcome.rejected && own
    ? { steps, checks, shown: [...at.trail, { action: 'verifyInputValue', ...aim, args: [text.text] }] }
    : undefined;
}

/** Finds how the record is edited (by a button, on its own page, or by a double click on its name) and edits it. */
export function tryEdit(subject: Subject): Promise<RecordKind['edit']> {
  const { visitor } = subject;
  const named = (control: PageElement): boolean => soundsLikeEdit(labelOf(control));
  let shownInRow = '';
  return reach(subject, {
    named,
    async attempt(at) {
      const own = ownRow(visitor);
      shownInRow ||= own?.row.text ?? '';
      const renamed = await rename(subject, at, shownInRow);
      if (renamed || !own || at.trail.some(({ action }) => action !== 'hover') || at.controls.some(named))
        return renamed;
      const label = partsOf(visitor.view, own.row).find(
        ({ text, href }) => !href && text.includes(visitor.values.name ?? ''),
      );
      return (
        label && rename(subject, await actOn(subject, { ...at, trail: [] }, label, 'doubleClick', 'edit'), shownInRow)
      );
    },
  });
}
