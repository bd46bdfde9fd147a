import { createHash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AchillesError } from '../project/errors';
import { git, type Checkout } from './run';

/** Contents by POSIX path, relative to the project's folder. */
export interface Versions {
  before: Map<string, Buffer>;
  after: Map<string, Buffer>;
}

/**
 * The project's files at `commit` and in the working tree, untracked ones included. It holds every file that git
 * reports as changed, and of the others those that are `wanted`.
 */
export async function readVersions(
  checkout: Checkout,
  commit: string,
  wanted: (path: string) => boolean,
): Promise<Versions> {
  const [tree, present, changed] = await Promise.all([
    list(checkout, ['ls-tree', '-r', '-z', commit]),
    list(checkout, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']),
    list(checkout, ['diff', '-z', '--name-only', '--no-renames', '--relative', commit, '--']),
  ]);
  const blobs = new Map(tree.flatMap(regularFile));
  const reported = new Set(changed);
  const paths = [...new Set([...blobs.keys(), ...present])].filter((path) => reported.has(path) || wanted(path));
  const versions: Versions = { before: new Map(), after: new Map() };
  const toFetch: [path: string, id: string][] = [];
  for (const path of paths) {
    const content = readIfFile(join(checkout.root, path));
    const id = blobs.get(path);
    if (content) versions.after.set(path, content);
    if (!id) continue;
    // The content decides and not the index, which can be told to assume that a file is unchanged.
    if (content && isBlob(content, id)) versions.before.set(path, content);
    else toFetch.push([path, id]);
  }
  for (const [path, content] of await readBlobs(checkout, toFetch)) versions.before.set(path, content);
  return versions;
}

async function list(checkout: Checkout, args: string[]): Promise<string[]> {
  return (await git(checkout, args)).toString().split('\0').filter(Boolean);
}

function regularFile(treeEntry: string): [path: string, id: string][] {
  const tab = treeEntry.indexOf('\t');
  const [mode = '', , id = ''] = treeEntry.slice(0, tab).split(' ');
  return mode.startsWith('100') ? [[treeEntry.slice(tab + 1), id]] : [];
}

function readIfFile(path: string): Buffer | undefined {
  try {
    return lstatSync(path).isFile() ? readFileSync(path) : undefined;
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new AchillesError('BAD_FILE', `Cannot read ${path} (${code}).`, 'Check that you may read it.', { cause });
  }
}

function isBlob(content: Buffer, id: string): boolean {
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256');
  return hash.update(`blob ${content.length}\0`).update(content).digest('hex') === id;
}

async function readBlobs(checkout: Checkout, files: [path: string, id: string][]): Promise<[string, Buffer][]> {
  if (files.length === 0) return [];
  const output = await git(checkout, ['cat-file', '--batch'], files.map(([, id]) => `${id}\n`).join(''));
  let offset = 0;
  return files.map(([path]) => {
    const start = output.indexOf('\n', offset) + 1;
    const size = Number(output.toString('utf8', offset, start).split(' ')[2]);
    if (Number.isNaN(size)) {
      throw new AchillesError('BAD_FILE', `Git lacks the old content of ${path}.`, 'Run `git fetch`, or `git fsck`.');
    }
    offset = start + size + 1;
    return [path, output.subarray(start, start + size)];
  });
}
