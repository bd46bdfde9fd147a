import { readFile } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = new URL('..', import.meta.url);
const contentTypes = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.map': 'application/json',
  '.svg': 'image/svg+xml',
};

export async function buildAssets() {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(root),
    entryPoints: { app: 'client/main.js', styles: 'client/styles.css' },
    outdir: 'assets',
    format: 'esm',
    bundle: true,
    sourcemap: true,
    write: false,
  });
  const assets = new Map(outputFiles.map((file) => [`/assets/${basename(file.path)}`, file.text]));
  for (const name of ['index.html', 'favicon.svg']) {
    assets.set(`/${name}`, await readFile(new URL(`public/${name}`, root), 'utf8'));
  }
  return assets;
}

export function serveAsset(assets, path, response) {
  // A path with no extension is one of the client's routes.
  const name = extname(path) ? path : '/index.html';
  if (!assets.has(name)) return response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
  response.writeHead(200, { 'content-type': `${contentTypes[extname(name)]}; charset=utf-8` }).end(assets.get(name));
}
