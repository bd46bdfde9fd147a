export const signInStyle = document.querySelector('main').dataset.signIn;
export const storage = signInStyle === 'session-storage' ? sessionStorage : localStorage;

export async function api(method, path, body) {
  const headers = { 'content-type': 'application/json' };
  if (storage.getItem('token')) headers.authorization = `Bearer ${storage.getItem('token')}`;
  const response = await fetch(`/api${path}`, { method, headers, body: JSON.stringify(body) });
  return { ok: response.ok, data: await response.json() };
}
