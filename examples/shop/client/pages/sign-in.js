import { inputField } from '../components/field.js';
import { form } from '../components/form.js';
import { h } from '../dom.js';
import { navigate } from '../navigation.js';
import { signIn } from '../session.js';

export function signInPage({ query }) {
  async function submit(credentials) {
    await signIn(credentials);
    navigate(localPath(query.get('next')), { replace: true });
  }

  const fields = [
    inputField('Email', 'email', { type: 'email', autocomplete: 'username', required: true }),
    inputField('Password', 'password', { type: 'password', autocomplete: 'current-password', required: true }),
  ];
  return h(
    'div',
    { class: 'narrow' },
    h('h1', {}, 'Sign in'),
    form({ label: 'Sign in', fields, submitLabel: 'Sign in', validate, submit }),
  );
}

function validate({ email, password }) {
  const errors = {};
  if (!email.trim()) errors.email = 'Enter your email address.';
  if (!password) errors.password = 'Enter your password.';
  return errors;
}

// Anyone can write `next` into a link, and a second slash or a backslash would make it name another site.
function localPath(next) {
  return /^\/\w/.test(next ?? '') ? next : '/';
}
