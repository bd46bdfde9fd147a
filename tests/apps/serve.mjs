import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const WEBSOCKET_GUID = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const OPCODE = { text: 1, close: 8 };
const STYLE = `
  body { max-width: 56rem; margin: 1rem auto; font: 16px/1.5 system-ui, sans-serif; }
  nav { display: flex; flex-wrap: wrap; gap: 0 1rem; }
  form { margin: 0.75rem 0; }
  label { display: block; margin: 0.25rem 0; }
  [role='alert'] { color: #a00; }`;

/**
 * Serves `routes`, whose keys read like 'GET /notes/:id', on loopback. A route returns a reply, or nothing when it has
 * answered through `response` itself. `onMessage` answers a WebSocket message.
 */
export async function serve({ port = 0, state, routes, onMessage }) {
  const requests = [];
  const sockets = new Set();
  const log = ({ headers, url }, method, body) => requests.push({ method, host: headers.host, path: url, body });

  const server = createServer(async (request, response) => {
    try {
      const body = await text(request);
      log(request, request.method, body);
      const reply = await dispatch(routes, request, response, body);
      if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
    } catch (error) {
      response.writeHead(500, { 'content-type': 'text/plain' }).end(String(error));
    }
  });
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  if (onMessage) {
    server.on('upgrade', (request, socket) => {
      log(request, request.method, '');
      acceptWebSocket(request, socket, (message) => {
        log(request, 'WS', message);
        return onMessage(message, request);
      });
    });
  }
  await once(server.listen(port, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    port: server.address().port,
    state,
    requests,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}

function dispatch(routes, { method, url, headers }, response, body) {
  const { pathname, searchParams: query } = new URL(url, 'http://127.0.0.1');
  const wanted = `${method === 'HEAD' ? 'GET' : method} ${pathname}`;
  for (const [pattern, route] of Object.entries(routes)) {
    const match = wanted.match(`^${pattern.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`);
    if (!match) continue;
    const isJson = headers['content-type']?.includes('json');
    const data = isJson ? JSON.parse(body || '{}') : Object.fromEntries(new URLSearchParams(body));
    return route({ params: match.groups, query, data, headers, response });
  }
  return pathname === '/favicon.ico' ? { status: 204 } : notFound();
}

// Handles unfragmented frames below 64 kB in, and below 126 bytes out, which is all that these apps send.
function acceptWebSocket(request, socket, answer) {
  const accept = createHash('sha1')
    .update(request.headers['sec-websocket-key'] + WEBSOCKET_GUID)
    .digest('base64');
  socket.write(
    `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  const frame = (opcode, payload) => Buffer.concat([Buffer.from([0x80 | opcode, payload.length]), payload]);
  let pending = Buffer.alloc(0);
  socket.on('error', () => socket.destroy());
  socket.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 6) {
      const isLong = (pending[1] & 0x7f) === 126;
      const start = isLong ? 8 : 6;
      const end = start + (isLong ? pending.readUInt16BE(2) : pending[1] & 0x7f);
      if (pending.length < end) return;
      const opcode = pending[0] & 0x0f;
      const mask = pending.subarray(start - 4, start);
      const payload = pending.subarray(start, end).map((byte, index) => byte ^ mask[index % 4]);
      pending = pending.subarray(end);
      if (opcode === OPCODE.close) socket.end(frame(OPCODE.close, payload));
      if (opcode === OPCODE.text) socket.write(frame(OPCODE.text, Buffer.from(answer(payload.toString(), request))));
    }
  });
}

class Markup extends String {}

/** A template whose values are escaped, unless they came from `html` themselves. */
export function html(strings, ...values) {
  return new Markup(String.raw({ raw: strings }, ...values.map(toMarkup)));
}

function toMarkup(value) {
  if (Array.isArray(value)) return value.map(toMarkup).join('');
  if (value instanceof Markup) return value;
  if (value === false || value === undefined) return '';
  return String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function page(title, body, status = 200) {
  const style = new Markup(`<style>${STYLE}</style>`);
  return content(
    'text/html',
    html`<!doctype html>
      <html lang="en">
        <head>
          <title>${title}</title>
          ${style}
        </head>
        <body>
          ${body}
        </body>
      </html>`,
    status,
  );
}

export function content(type, body, status = 200) {
  return {
    status,
    headers: { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' },
    body: String(body),
  };
}

export const json = (value, status = 200) => content('application/json', JSON.stringify(value), status);
export const redirect = (location, headers = {}) => ({ status: 303, headers: { location, ...headers } });
export const notFound = () =>
  page(
    'Not found',
    html`<h1>Not found</h1>
      <a href="/">Home</a>`,
    404,
  );
