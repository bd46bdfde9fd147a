import { h } from '../dom.js';

export function inputField(label, name, attributes = {}) {
  return field(label, h('input', { id: name, name, type: 'text', ...attributes }));
}

export function textareaField(label, name, value) {
  return field(label, h('textarea', { id: name, name, rows: 4 }, value));
}

export function selectField(label, name, { options, selected, ...attributes }) {
  const choices = options.map(({ value, label }) => h('option', { value, selected: value === selected }, label));
  return field(label, h('select', { id: name, name, ...attributes }, choices));
}

function field(label, control) {
  const error = h('p', { id: `${control.id}-error`, class: 'error' });
  control.setAttribute('aria-describedby', error.id);
  return h('div', { class: 'field' }, h('label', { for: control.id }, label), control, error);
}

export function showFieldErrors(form, errors) {
  for (const control of form.querySelectorAll('.field [name]')) {
    const message = errors[control.name] ?? '';
    control.setAttribute('aria-invalid', String(message !== ''));
    control.nextElementSibling.textContent = message;
  }
  form.querySelector('[aria-invalid="true"]')?.focus();
}
