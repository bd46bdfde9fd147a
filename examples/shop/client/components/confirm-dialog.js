import { h } from '../dom.js';

/** Resolves to whether the user confirmed. */
export function confirmDialog({ title, message, confirmLabel }) {
  const dialog = h(
    'dialog',
    { 'aria-labelledby': 'confirm-title', 'aria-describedby': 'confirm-message' },
    h('h2', { id: 'confirm-title' }, title),
    h('p', { id: 'confirm-message' }, message),
    h(
      'form',
      { method: 'dialog', class: 'actions' },
      h('button', { value: 'cancel' }, 'Cancel'),
      h('button', { value: 'confirm', class: 'danger' }, confirmLabel),
    ),
  );
  document.querySelector('main').append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'confirm');
    });
  });
}
