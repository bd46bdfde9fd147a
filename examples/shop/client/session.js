import { api } from './api.js';

let user;

export const currentUser = () => user;

export async function loadSession() {
  if (user === undefined) ({ user } = await api('GET', '/session'));
}

export async function signIn(credentials) {
  ({ user } = await api('POST', '/session', credentials));
}

export async function signOut() {
  await api('DELETE', '/session');
  forgetUser();
}

export function forgetUser() {
  user = null;
}
