import type { Field, PageElement } from '../../src/element/view';

export function textElement(text: string, more: Partial<PageElement> = {}): PageElement {
  return {
    ref: 'e1',
    kind: 'text',
    tag: 'p',
    role: '',
    name: '',
    text,
    hint: '',
    classes: [],
    region: 'main',
    fontSize: 16,
    left: 0,
    states: {},
    group: '',
    ...more,
  };
}

export function fieldElement(label: string, field: Partial<Field> = {}): PageElement {
  const blank = { key: '', value: '', placeholder: '', autocomplete: '', help: '', required: false, readOnly: false };
  return textElement('', { kind: 'field', tag: 'input', name: label, field: { type: 'text', ...blank, ...field } });
}
