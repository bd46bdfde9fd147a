import type { Field, Form } from '../view';
import { tidy, vocabulary } from '../words';
import { messageKind, roleOf } from './roles';
import { ancestorsOf, attribute, isVisible, refOf, textOf } from './tree';

const FIELDS =
  'input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select, textarea, ' +
  '[contenteditable=true], [contenteditable=""]';
const BUTTONS = 'button, input[type=submit], [role=button]';
/** How far above a field its label, help and error may be. */
const FIELD_LEVELS = 4;
/** How far above a field the button of a form without a `<form>` may be. */
const FORM_LEVELS = 6;

const soundsLikeSending = vocabulary('plus, add, send, save, submit');

export function isField(element: Element): boolean {
  return element.matches(FIELDS);
}

/** A select that is built of other elements, with no real one beside it. */
export function isPicker(element: Element): boolean {
  if (!element.matches('[role=combobox]') || element.querySelector('input')) return false;
  return !ancestorsOf(element)
    .slice(0, 3)
    .some((at) => at.previousElementSibling?.matches('select'));
}

/** The largest ancestor that holds no other field. */
function surroundings(element: Element): Element {
  const alone = ancestorsOf(element)
    .slice(0, FIELD_LEVELS)
    .filter(
      (at) => !at.matches('form, dialog, main') && [...at.querySelectorAll(FIELDS)].filter(isVisible).length <= 1,
    );
  return alone.at(-1) ?? element;
}

function referenced(element: Element, name: string): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  return attribute(element, name)
    .split(/\s+/)
    .flatMap((id) => root.getElementById(id) ?? []);
}

function problemOf(element: Element, around: Element): Field['problem'] {
  const described = [...referenced(element, 'aria-errormessage'), ...referenced(element, 'aria-describedby')];
  const next = element.nextElementSibling;
  const near = [...described, ...around.querySelectorAll('*'), ...(next ? [next] : [])];
  const shown = (at: Element): boolean => isVisible(at) && textOf(at) !== '';
  const invalid = attribute(element, 'aria-invalid') === 'true';
  const message =
    near.find((at) => (messageKind(at, '') === 'error' || roleOf(at) === 'alert') && shown(at)) ??
    (invalid ? described.find(shown) : undefined);
  if (message) return { ref: refOf(message), text: textOf(message) };
  return invalid ? { text: '' } : undefined;
}

function typeOf(element: Element): string {
  if (element instanceof HTMLInputElement) return element.type;
  return element.matches('select, textarea') ? element.localName : isPicker(element) ? 'picker' : 'editor';
}

export function fieldOf(element: Element, name: string): Field {
  const input = element as HTMLInputElement;
  const around = surroundings(element);
  const optional = (key: string): string | undefined => element.getAttribute(key) ?? undefined;
  const type = typeOf(element);
  const explaining = [...referenced(element, 'aria-describedby'), ...(type === 'select' ? [] : [around])];
  return {
    type,
    key: attribute(element, 'name'),
    value: type === 'editor' || type === 'picker' ? textOf(element) : input.value,
    placeholder: attribute(element, 'placeholder'),
    autocomplete: attribute(element, 'autocomplete'),
    required: input.required || attribute(element, 'aria-required') === 'true' || /\*:?$/.test(name),
    readOnly: element.hasAttribute('readonly'),
    pattern: optional('pattern'),
    min: optional('min'),
    max: optional('max'),
    minLength: input.minLength > 0 ? input.minLength : undefined,
    maxLength: input.maxLength > 0 ? input.maxLength : undefined,
    options:
      element instanceof HTMLSelectElement
        ? [...element.options]
            .filter((option) => !option.disabled)
            .map((option) => ({ label: tidy(option.label), value: option.value, selected: option.selected }))
        : undefined,
    help: [...explaining.map(textOf), attribute(element, 'title')].join(' ').slice(0, 400),
    problem: problemOf(element, around),
    browserProblem: input.validationMessage || undefined,
  };
}

/** The `<form>` of a field, else the smallest ancestor that holds it and a button, else the field itself. */
export function formElementOf(element: Element, holdsRows: Set<Element>): Element {
  const ancestors = ancestorsOf(element);
  const form = (element as HTMLInputElement).form ?? ancestors.find((at) => at.matches('form, [role=form]'));
  if (form) return form;
  for (const at of ancestors.slice(0, FORM_LEVELS)) {
    // Past a list or a landmark, the buttons belong to something else.
    if (holdsRows.has(at) || at.querySelector('main, nav, form')) break;
    if ([...at.querySelectorAll(BUTTONS)].some((button) => isVisible(button) && maySubmit(button))) return at;
  }
  return element;
}

/** An icon beside a field most often clears or reveals it. */
function maySubmit(button: Element): boolean {
  return (
    /\p{L}|\+/u.test(textOf(button) || attribute(button, 'value')) || soundsLikeSending(button.outerHTML.slice(0, 400))
  );
}

/** A label that stands before its field and is not tied to it. */
export function looseLabelOf({ previousElementSibling: before }: Element): string {
  return before instanceof HTMLLabelElement && !before.control ? textOf(before) : '';
}

export function formOf(element: Element): Form {
  const hiddenId = [...element.querySelectorAll<HTMLInputElement>('input[type=hidden]')].some(
    ({ name, value }) =>
      (/^(_?id|pk|uuid)$/i.test(name) && !/^(0|new|)$/.test(value)) || (name === '_method' && !/^post$/i.test(value)),
  );
  const first = element.querySelector(`h1, h2, h3, h4, legend, ${FIELDS}`);
  const legend = first && !isField(first) ? first : undefined;
  return {
    ref: refOf(element),
    method: attribute(element, 'method').toLowerCase(),
    action: attribute(element, 'action'),
    hint: [
      attribute(element, 'id'),
      attribute(element, 'role'),
      attribute(element, 'aria-label'),
      legend ? textOf(legend) : '',
    ].join(' '),
    carriesId: hiddenId,
    validates: element.matches('form:not([novalidate])'),
  };
}
