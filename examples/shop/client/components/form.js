import { ApiError } from '../api.js';
import { h } from '../dom.js';
import { showFieldErrors } from './field.js';

/** A form that shows what `validate` finds, or else calls `submit` and shows what the server refuses. */
export function form({ label, fields, submitLabel, cancelUrl, validate = () => ({}), submit }) {
  const alert = h('p', { role: 'alert', class: 'alert' });
  const button = h('button', { type: 'submit', class: 'primary' }, submitLabel);
  const element = h(
    'form',
    { class: 'panel stack', 'aria-label': label, novalidate: true, onsubmit },
    alert,
    fields,
    h('div', { class: 'actions' }, button, cancelUrl && h('a', { href: cancelUrl }, 'Cancel')),
  );

  function showProblems(message, errors) {
    alert.textContent = message;
    showFieldErrors(element, errors);
  }

  async function onsubmit(event) {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(element));
    const errors = validate(values);
    if (Object.keys(errors).length > 0) return showProblems('Please correct the marked fields.', errors);
    showProblems('', {});
    button.disabled = true;
    try {
      await submit(values);
    } catch (error) {
      button.disabled = false;
      if (!(error instanceof ApiError)) throw error;
      showProblems(error.message, error.fields);
    }
  }

  return element;
}
