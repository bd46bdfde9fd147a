import { api, signInStyle, storage } from './api.mjs';
import { button, h, openDialog, submitting } from './dom.mjs';

export function openSignIn(onSignedIn) {
  const error = h('p', { role: 'alert' });
  const email = h('label', {}, 'Email ', h('input', { name: 'email', type: 'email', required: '' }));
  const password = h('label', {}, 'Password ', h('input', { name: 'password', type: 'password', required: '' }));
  const form = h('form', {});

  function ask(fields, label, path, onAccepted, known = {}) {
    form.replaceChildren(...fields, h('button', {}, label));
    form.querySelector('input').focus();
    form.onsubmit = submitting(async (values) => {
      const { ok, data } = await api('POST', path, { ...known, ...values });
      error.textContent = ok ? '' : data.message;
      if (ok) onAccepted(data, values);
    });
  }

  function finish({ token }) {
    storage.setItem('token', token);
    onSignedIn();
  }

  openDialog('Sign in', error, form);
  if (signInStyle === 'two-step') {
    ask([email], 'Next', '/login/identify', (_, known) => ask([password], 'Sign in', '/login', finish, known));
  } else {
    ask([email, password], 'Sign in', '/login', finish);
  }
}

export function signOutButton(onSignedOut) {
  return button('Sign out', async () => {
    await api('POST', '/logout');
    storage.removeItem('token');
    onSignedOut();
  });
}
