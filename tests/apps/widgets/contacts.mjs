import { api } from './api.mjs';
import { button, h, openDialog, submitting } from './dom.mjs';

const FIELDS = { name: 'Name', code: 'Code', seats: 'Seats', notes: 'Notes' };

export async function contactsView() {
  const rows = h('tbody', {});
  const status = h('p', { role: 'status' });

  async function refresh(message) {
    rows.replaceChildren(...(await api('GET', '/contacts')).data.map(row));
    status.textContent = message;
  }

  function row(contact) {
    const path = `/contacts/${contact.id}`;
    async function remove() {
      if (!confirm(`Delete ${contact.name}?`)) return;
      const { ok, data } = await api('DELETE', path);
      await refresh(ok ? 'Contact deleted.' : data.message);
    }
    return h(
      'tr',
      {},
      [contact.name, contact.code, contact.seats].map((value) => h('td', {}, value)),
      h(
        'td',
        {},
        button('Edit', () => openEditor('Edit contact', contact, 'PUT', path)),
        button('Delete', remove),
      ),
    );
  }

  function openEditor(title, contact, method, path) {
    const fields = Object.entries(FIELDS).flatMap(([name, label]) => [
      h(
        'label',
        {},
        `${label} `,
        h('input', { name, value: contact[name] ?? '', 'aria-describedby': `${name}-error` }),
      ),
      h('div', { id: `${name}-error`, class: 'error' }),
    ]);
    const form = h('form', { onsubmit: submitting(save) }, fields, h('button', {}, 'Save'));
    const dialog = openDialog(title, form);

    async function save(values) {
      const { ok, data } = await api(method, path, values);
      if (!data.errors) {
        dialog.close();
        return refresh(ok ? 'Contact saved.' : data.message);
      }
      for (const input of form.querySelectorAll('input')) {
        input.ariaInvalid = input.name in data.errors;
        form.querySelector(`#${input.name}-error`).textContent = data.errors[input.name] ?? '';
      }
    }
  }

  await refresh('');
  const head = h(
    'thead',
    {},
    h(
      'tr',
      {},
      ['Name', 'Code', 'Seats', 'Actions'].map((name) => h('th', { scope: 'col' }, name)),
    ),
  );
  return [
    h('h1', {}, 'Contacts'),
    button('New contact', () => openEditor('New contact', {}, 'POST', '/contacts')),
    status,
    h('table', { 'aria-label': 'Contacts' }, head, rows),
  ];
}
