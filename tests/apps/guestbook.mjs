import { randomUUID } from 'node:crypto';
import { html, json, page, redirect, serve } from './serve.mjs';

export const user = 'robin';
export const password = 'copper-kettle-36';

/** As small as an app can be, so that a test can afford a run of its own. */
export function start({ port, signIn = false, entries = false, countsVisits = false } = {}) {
  const state = { entries: [{ id: 1, name: 'First visitor' }], aboutHeading: 'About' };
  const sessions = new Set();
  let lastId = state.entries.length;

  const screen = (title, body) =>
    page(
      title,
      html`<nav aria-label="Main">
          <a href="/">Home</a> <a href="/about">About</a> ${entries && html`<a href="/entries">Entries</a>`}
        </nav>
        <main>
          <h1>${title}</h1>
          ${body}
        </main>
        ${
          countsVisits &&
          html`<script>
            fetch('/api/visits', { method: 'POST' }).catch(() => {});
            fetch('/api/presence', { method: 'POST', body: 'visitor=${user}' }).catch(() => {});
          </script>`
        }`,
    );
  const row = ({ id, name }) =>
    html`<li>
      <span>${name}</span>
      <form method="post" action="/entries/${id}/delete"><button>Delete</button></form>
    </li>`;

  const pages = {
    'GET /': () => screen('Guestbook', html`<p>Welcome to the lighthouse.</p>`),
    'GET /about': () => screen(state.aboutHeading, html`<p>Kept by the harbour trust.</p>`),
    'GET /entries': () =>
      screen(
        'Entries',
        html`<ul aria-label="Entries">
            ${state.entries.map(row)}
          </ul>
          <form method="post" action="/entries">
            <label>Name <input name="name" required /></label><button>Add entry</button>
          </form>`,
      ),
    'POST /entries': ({ data }) => {
      state.entries.push({ id: ++lastId, name: data.name });
      return redirect('/entries');
    },
    'POST /entries/:id/delete': ({ params }) => {
      state.entries = state.entries.filter(({ id }) => id !== Number(params.id));
      return redirect('/entries');
    },
    'POST /api/visits': () => json({ counted: true }),
    'POST /api/presence': () => json({ present: true }),
  };
  if (!signIn) return serve({ port, state, routes: pages });

  const signedIn = (route) => (request) =>
    sessions.has(request.headers.cookie?.match(/guest=([^;]+)/)?.[1]) ? route(request) : redirect('/login');
  const routes = {
    'GET /login': () => signInPage(),
    'POST /login': ({ data }) => {
      if (data.username !== user || data.password !== password) return signInPage('Wrong username or password.');
      const id = randomUUID();
      sessions.add(id);
      return redirect('/', { 'set-cookie': `guest=${id}; Path=/; HttpOnly` });
    },
    ...Object.fromEntries(Object.entries(pages).map(([pattern, route]) => [pattern, signedIn(route)])),
  };
  return serve({ port, state, routes });
}

function signInPage(error) {
  return page(
    'Sign in',
    html`<main>
      <h1>Sign in</h1>
      ${error && html`<p role="alert">${error}</p>`}
      <form method="post" action="/login">
        <label>Username <input name="username" required /></label>
        <label>Password <input name="password" type="password" required /></label>
        <button>Sign in</button>
      </form>
    </main>`,
  );
}
