import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { createApi } from './server/api.js';
import { buildAssets, serveAsset } from './server/assets.js';
import { account } from './server/sessions.js';

/** Starts the shop on loopback with fresh data. Port 0 takes any free port. */
export async function startShop({ port = 0 } = {}) {
  const assets = await buildAssets();
  const serveApi = createApi();
  const server = createServer((request, response) => {
    const [path] = request.url.split('?');
    if (path.startsWith('/api/')) serveApi(path, request, response);
    else serveAsset(assets, path, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    user: account.email,
    password: account.password,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  startShop({ port: Number(process.argv[2] ?? 3000) }).then(
    ({ url }) => console.log(`The shop is at ${url}. The login is in its README.`),
    (error) => {
      console.error(`The shop could not start: ${error.message}`);
      process.exitCode = 1;
    },
  );
}
