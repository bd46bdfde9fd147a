import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { content, html, json, page, serve } from './serve.mjs';

export const user = 'avery@widgets.example';
export const password = 'paper-lantern-58';

const SIGN_IN_STYLES = ['modal', 'two-step', 'session-storage'];
const PAGE_SIZE = 10;

export async function start({ port, signIn = 'modal' } = {}) {
  if (!SIGN_IN_STYLES.includes(signIn)) throw new Error(`signIn must be one of: ${SIGN_IN_STYLES.join(', ')}.`);
  const state = {
    contacts: [
      {
        id: 1,
        name: 'Noor Vale',
        code: 'NVA-204',
        seats: 12,
        notes: 'Runs the workshop on the north side of the river.',
      },
      {
        id: 2,
        name: 'Ira Stone',
        code: 'IST-881',
        seats: 18,
        notes: 'Prefers a call in the morning, before the shop opens.',
      },
    ],
    items: seedItems(),
  };
  const tokens = new Set();
  let lastId = state.contacts.length;

  const {
    outputFiles: [script, styles],
  } = await build({
    entryPoints: ['main.mjs', 'styles.css'].map((name) => fileURLToPath(new URL(`widgets/${name}`, import.meta.url))),
    outdir: 'assets',
    bundle: true,
    write: false,
  });
  const shell = () =>
    page(
      'Widget works',
      html` <link rel="stylesheet" href="/styles.css" />
        <header></header>
        <main data-sign-in="${signIn}"></main>
        <footer><time id="clock"></time> <span id="polled"></span> <span id="streamed"></span></footer>
        <script src="/app.js"></script>`,
    );

  const tokenOf = (headers) => headers.authorization?.replace('Bearer ', '');
  const signedIn = (route) => (request) =>
    tokens.has(tokenOf(request.headers)) ? route(request) : json({ message: 'Sign in first.' }, 401);
  const withContact = (route) =>
    signedIn((request) => {
      const contact = state.contacts.find(({ id }) => id === Number(request.params.id));
      return contact ? route(contact, request) : json({ message: 'No such contact.' }, 404);
    });

  const routes = {
    'GET /': shell,
    'GET /items/:slug': shell,
    'GET /app.js': () => content('text/javascript', script.text),
    'GET /styles.css': () => content('text/css', styles.text),
    'GET /help': () =>
      page(
        'Help',
        html`<main>
          <h1>Help</h1>
          <p>Use the menu to get around.</p>
          <button onclick="window.close()">Close</button>
        </main>`,
      ),
    'GET /forecast': () =>
      page(
        'Forecast',
        html` <h2>Forecast</h2>
          <button onclick="document.getElementById('weather').textContent = 'Tomorrow: light rain'">
            Show tomorrow
          </button>
          <p id="weather">Today: sunny</p>`,
      ),

    'GET /api/status': () => json({ load: Math.floor(Math.random() * 100) }),
    'GET /api/events': ({ response }) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      let beat = 0;
      const timer = setInterval(() => response.write(`data: ${++beat}\n\n`), 1000);
      response.on('close', () => clearInterval(timer));
    },

    'POST /api/login/identify': ({ data }) =>
      data.email === user ? json({ next: 'password' }) : json({ message: 'We do not know this email.' }, 401),
    'POST /api/login': ({ data }) => {
      if (data.email !== user || data.password !== password) return json({ message: 'Wrong email or password.' }, 401);
      const token = randomUUID();
      tokens.add(token);
      return json({ token });
    },
    'POST /api/logout': ({ headers }) => json({ signedOut: tokens.delete(tokenOf(headers)) }),
    'GET /api/me': signedIn(() => json({ email: user })),

    'GET /api/items': signedIn(({ query }) => {
      const pageCount = Math.ceil(state.items.length / PAGE_SIZE);
      const current = Math.min(Math.max(Number.parseInt(query.get('page'), 10) || 1, 1), pageCount);
      return json({
        items: state.items.slice((current - 1) * PAGE_SIZE, current * PAGE_SIZE),
        page: current,
        pageCount,
      });
    }),
    'GET /api/items/:slug': signedIn(({ params }) => {
      const item = state.items.find(({ slug }) => slug === params.slug);
      return item ? json(item) : json({ message: 'No such item.' }, 404);
    }),

    'GET /api/contacts': signedIn(() => json(state.contacts)),
    'POST /api/contacts': signedIn(({ data }) =>
      whenValid(data, (details) => {
        state.contacts.push({ id: ++lastId, ...details });
        return json(state.contacts.at(-1), 201);
      }),
    ),
    'PUT /api/contacts/:id': withContact((contact, { data }) =>
      whenValid(data, (details) => json(Object.assign(contact, details))),
    ),
    'DELETE /api/contacts/:id': withContact((contact) => {
      state.contacts = state.contacts.filter((other) => other !== contact);
      return json({ deleted: true });
    }),
  };
  return serve({ port, state, routes });
}

function whenValid({ name = '', code = '', seats, notes = '' }, save) {
  const errors = {};
  if (!name.trim()) errors.name = 'Name is required.';
  if (!/^[A-Z]{3}-\d{3}$/.test(code)) errors.code = 'Code must look like ABC-123.';
  if (!/^\d+$/.test(seats) || seats < 10 || seats > 20) errors.seats = 'Seats must be a number between 10 and 20.';
  if (notes.trim().length < 40) errors.notes = 'Notes must be at least 40 characters.';
  return Object.keys(errors).length > 0 ? json({ errors }, 422) : save({ name, code, seats: Number(seats), notes });
}

function seedItems() {
  const colours = ['Amber', 'Blue', 'Coral', 'Dusky', 'Emerald', 'Fawn', 'Grey', 'Hazel', 'Ivory', 'Jade'];
  const materials = ['brass', 'clay', 'glass', 'oak', 'steel'];
  const things = ['bell', 'bowl', 'dial', 'gear', 'hinge', 'hook', 'knob', 'lever', 'spool', 'wheel'];
  return colours
    .flatMap((colour) => materials.flatMap((material) => things.map((thing) => `${colour} ${material} ${thing}`)))
    .map((name, index) => ({ slug: name.toLowerCase().replaceAll(' ', '-'), name, grams: 20 + index * 3 }));
}
