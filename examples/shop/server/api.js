import { createOrders } from './orders.js';
import { createProducts } from './products.js';
import { Refusal } from './refusal.js';
import { readJson } from './request-body.js';
import { createSessions } from './sessions.js';

export function createApi() {
  const sessions = createSessions();
  const products = createProducts();
  const orders = createOrders(products);

  const openRoutes = {
    'GET /api/session': ({ request }) => ({ user: sessions.userOf(request) }),
    'POST /api/session': ({ body, response }) => ({ user: sessions.signIn(body, response) }),
    'DELETE /api/session': ({ request, response }) => sessions.signOut(request, response),
    'GET /api/products': () => products.list(),
    'GET /api/products/:id': ({ id }) => products.get(id),
  };
  const signedInRoutes = {
    'POST /api/products': ({ body }) => products.create(body),
    'PUT /api/products/:id': ({ id, body }) => products.update(id, body),
    'DELETE /api/products/:id': ({ id }) => products.remove(id),
    'GET /api/orders': () => orders.list(),
    'GET /api/orders/:id': ({ id }) => orders.get(id),
    'POST /api/orders': ({ body }) => orders.place(body),
  };

  async function answer(path, request, response) {
    const id = Number(path.match(/\/(\d+)$/)?.[1]);
    const key = `${request.method} ${path.replace(/\/\d+$/, '/:id')}`;
    const route = openRoutes[key] ?? signedInRoutes[key];
    if (!route) throw new Refusal(404, 'There is nothing at this address.');
    if (signedInRoutes[key] && !sessions.userOf(request)) throw new Refusal(401, 'Please sign in first.');
    return route({ id, body: await readJson(request), request, response });
  }

  return async function serveApi(path, request, response) {
    try {
      const result = await answer(path, request, response);
      if (result === undefined) response.writeHead(204).end();
      else sendJson(response, request.method === 'POST' ? 201 : 200, result);
    } catch (error) {
      if (error instanceof Refusal) {
        sendJson(response, error.status, { message: error.message, fields: error.fields });
      } else {
        console.error(error);
        sendJson(response, 500, { message: 'Something went wrong on our side.' });
      }
    }
  };
}

function sendJson(response, status, value) {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' });
  response.end(JSON.stringify(value));
}
