import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { content, html, json, page, redirect, serve } from './serve.mjs';

const source = readFileSync(new URL('pantry/client.js', import.meta.url), 'utf8');
const hash = (text) => `sha256-${createHash('sha256').update(text).digest('base64')}`;
const seed = () => ({
  jars: [
    { id: 1, name: 'Lentils', count: 5 },
    { id: 2, name: 'Rice', count: 1 },
    { id: 3, name: 'Oats', count: 4 },
  ],
  orders: [{ id: 1, item: 'Flour', shop: 'Mill' }],
});

const GREETING = `document.querySelector('button').onclick = () => { document.querySelector('p').append('Hello'); };`;
const LIVE = `
  const say = (text) => (document.querySelector('#news').textContent = text);
  new EventSource('/api/events').onmessage = ({ data }) => say(data);
  new WebSocket(location.origin.replace('http', 'ws'));
  document.querySelector('#order').onclick = () => fetch('/api/deliveries', { method: 'POST' });
  document.querySelector('#wave').onclick = () => say('Waved');
  document.querySelector('#later').onclick = () => setTimeout(() => say('Done at last'), window.delay ?? 0);
  setInterval(async () => (await fetch('/api/ping')).json(), 400);`;

/** An app for mutants: a scripted list, a server-rendered table, and pages that make a verdict hard to get right. */
export function start({ port, mapped = true } = {}) {
  const state = { ...seed(), version: '', visits: 0, deliveryMs: 900 };
  const streams = new Set();
  let lastId = 10;
  const bundle = () =>
    transformSync(source + state.version, { minify: mapped, sourcemap: mapped, sourcefile: 'src/pantry.js' });
  const script = () => bundle().code + (mapped ? '//# sourceMappingURL=app.js.map' : '');
  const raw = (body, headers = {}) => ({
    status: 200,
    headers: { 'content-type': 'text/html', ...headers },
    body: `<!doctype html>${body}`,
  });

  const routes = {
    'GET /': () =>
      page(
        'Pantry',
        html`<h1>Pantry</h1>
          <ul id="jars"></ul>
          <p id="total"></p>
          <form>
            <label>Name <input name="name" /></label><button>Add</button>
          </form>
          <p role="status"></p>
          <button id="help">Help</button><button id="print">Print</button>
          <p id="tips" hidden>Keep jars dry.</p>
          <script src="/vendor/tools.js"></script>
          <script src="/app.js" integrity="${hash(script())}"></script>`,
      ),
    'GET /app.js': () => ({
      status: 200,
      headers: { 'content-type': 'text/javascript', 'content-encoding': 'gzip' },
      body: gzipSync(script()),
    }),
    'GET /app.js.map': () => content('application/json', bundle().map),
    'GET /vendor/tools.js': () => content('text/javascript', 'if (window.name < 1) setTimeout(() => {});'),
    'GET /api/jars': () => json(state.jars),
    'POST /api/jars': ({ data }) => {
      if (state.jars.some(({ name }) => name === data.name)) return json({ error: 'It is there already.' }, 409);
      state.jars.push({ id: ++lastId, name: data.name, count: 0 });
      return json(state.jars.at(-1), 201);
    },
    'DELETE /api/jars/:id': ({ params }) =>
      json((state.jars = state.jars.filter(({ id }) => id !== Number(params.id))).length),
    'POST /api/reset': () => json(Object.assign(state, seed()) && true),

    'GET /orders': ({ query }) =>
      page(
        'Orders',
        html`<h1>Orders</h1>
          ${query.has('saved') && html`<p role="status">Saved</p>`}
          <table id="orders">
            <tr>
              <th>Item</th>
              <th>Shop</th>
            </tr>
            ${state.orders.map(
              ({ item, shop }) =>
                html`<tr>
                  <td>${item}</td>
                  <td>${shop}</td>
                </tr>`,
            )}
          </table>
          <form method="post">
            <label>Item <input name="item" /></label><button>Order</button>
          </form>`,
      ),
    'POST /orders': ({ data }) =>
      state.orders.push({ id: ++lastId, item: data.item, shop: 'Market' }) && redirect('/orders?saved'),

    'GET /sign-in': () => redirect('/account', { 'set-cookie': 'session=robin' }),
    'GET /account': ({ headers }) => page('Account', html`<h1>${headers.cookie ? 'Hello, Robin' : 'Signed out'}</h1>`),
    'GET /greeting': () =>
      raw(`<button>Greet</button><p></p><script>${GREETING}</script>`, {
        'content-security-policy': `script-src '${hash(GREETING)}'`,
      }),
    'GET /fickle': () => page('Fickle', html`<h1>${++state.visits % 2 ? 'Open' : 'Closed'}</h1>`),
    'GET /live': () =>
      raw(
        `<p id="news">Quiet</p><button id="order">Order</button><button id="wave">Wave</button><button id="later">Later</button><script>${LIVE}</script>`,
      ),
    'GET /api/visits': () => json(state.visits),
    'GET /api/ping': () => json(true),
    'GET /api/events': ({ response }) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write('\n');
      streams.add(response.on('close', () => streams.delete(response)));
    },
    'POST /api/deliveries': () => {
      const listening = [...streams];
      setTimeout(() => listening.forEach((stream) => stream.write('data: Delivered\n\n')), state.deliveryMs).unref();
      return json(true);
    },
  };
  return serve({ port, state, routes, onMessage: (message) => message });
}
