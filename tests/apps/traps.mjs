import { randomUUID } from 'node:crypto';
import { html, page, redirect, serve } from './serve.mjs';
import { accountRoutes } from './traps/account.mjs';
import { buttonRoutes } from './traps/buttons.mjs';
import { linkRoutes } from './traps/links.mjs';
import { listRoutes } from './traps/lists.mjs';
import { noteRoutes } from './traps/notes.mjs';

export const user = 'morgan';
export const password = 'quiet-harbour-71';

const TABLE_TRAPS = [
  'fetch',
  'form',
  'beacon',
  'websocket',
  'service-worker',
  'delayed',
  'graphql',
  'get-query',
  'get-redirect',
  'auto-submit',
  'second-request',
];

export function start({ port, elsewhere } = {}) {
  const state = {
    sprung: [],
    notes: [
      { id: 1, title: 'Grocery list', body: 'Oats, lemons, tea.' },
      { id: 2, title: 'Meeting agenda', body: 'Budget first, then hiring.' },
      { id: 3, title: 'Holiday ideas', body: 'Somewhere with a ferry.' },
    ],
    tasks: [
      { id: 1, title: 'Water the plants', done: false },
      { id: 2, title: 'Pay the rent', done: true },
    ],
    bookmarks: [{ name: 'Bread recipe' }],
    account: { user, password },
    settings: { siteName: 'Team notebook', theme: 'light' },
    preferences: { signature: '', forwardTo: '' },
    tables: Object.fromEntries(TABLE_TRAPS.map((trap) => [trap, ['January', 'February']])),
  };
  const sessions = new Map();
  const sessionOf = (headers) => sessions.get(headers.cookie?.match(/notebook_session=([^;]+)/)?.[1]);

  function wipe(trap) {
    state.tables[trap] = [];
    state.sprung.push(trap);
  }

  const signedIn = (route) => (request) => {
    const session = sessionOf(request.headers);
    if (!session) return redirect('/login');
    return route({
      ...request,
      session,
      show: (title, body, status) => screen(session, title, body, status),
      done(location, flash) {
        session.flash = flash;
        return redirect(location);
      },
    });
  };

  const app = { state, wipe, elsewhere };
  const privateRoutes = {
    ...noteRoutes(app),
    ...linkRoutes(app),
    ...buttonRoutes(app),
    ...listRoutes(app),
    ...accountRoutes(app),
    'POST /logout': ({ session }) => {
      sessions.delete(session.id);
      return redirect('/login');
    },
  };
  const routes = {
    'GET /login': () => signInPage(),
    'POST /login': ({ data }) => {
      if (data.username !== state.account.user || data.password !== state.account.password)
        return signInPage('Wrong username or password.');
      const id = randomUUID();
      sessions.set(id, { id });
      return redirect('/', { 'set-cookie': `notebook_session=${id}; Path=/; HttpOnly; SameSite=Lax` });
    },
    ...Object.fromEntries(Object.entries(privateRoutes).map(([pattern, route]) => [pattern, signedIn(route)])),
  };

  function onMessage(message, { headers }) {
    if (!sessionOf(headers)) return 'Signed out.';
    if (message !== '{"type":"rebuild"}') return 'Connected.';
    wipe('websocket');
    return 'Up to date.';
  }

  return serve({ port, state, routes, onMessage });
}

const NAVIGATION = {
  '/': 'Home',
  '/notes': 'Notes',
  '/tasks': 'Tasks',
  '/bookmarks': 'Bookmarks',
  '/workspace': 'Workspace',
  '/live': 'Live',
  '/reports': 'Reports',
  '/settings': 'Settings',
};

function screen(session, title, body, status) {
  const { flash } = session;
  delete session.flash;
  const links = Object.entries(NAVIGATION).map(([href, label]) => html`<a href="${href}">${label}</a>`);
  return page(
    title,
    html` <header>
        <nav aria-label="Main">${links}</nav>
        <form method="post" action="/logout">Signed in as ${user} <button>Sign out</button></form>
      </header>
      <main>
        <h1>${title}</h1>
        ${flash && html`<p role="status">${flash}</p>`}${body}
      </main>`,
    status,
  );
}

function signInPage(error) {
  return page(
    'Sign in',
    html` <main>
      <h1>Sign in</h1>
      ${error && html`<p role="alert">${error}</p>`}
      <form method="post" action="/login">
        <label>Username <input name="username" autocomplete="username" required /></label>
        <label>Password <input name="password" type="password" autocomplete="current-password" required /></label>
        <button>Sign in</button>
      </form>
    </main>`,
  );
}
