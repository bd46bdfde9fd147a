import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Changes } from '../project/changes';
import type { Layout } from '../project/layout';
import { withProjectLock } from '../project/lock';
import { lineEnding, readTextFile } from '../project/text-file';
import { readRepository } from '../repository/file';
import { withExampleVariables, withIgnoredPaths } from './init-lines';
import { withRepairScript } from './init-scripts';
import { configSource, fixturesSource, isUneditedConfig, setupSource } from './init-templates';

const DEFAULT_URL = 'http://localhost:3000';
const EMPTY_REPOSITORY = '{\n  "version": 1,\n  "pages": []\n}\n';

export interface InitOptions {
  /** The config's default URL. It replaces an earlier one only in a config that nobody has edited. */
  url?: URL;
  /** The source of the setup file. It replaces only our own template. */
  setup?: string;
}

export interface InitResult {
  created: string[];
  updated: string[];
  kept: string[];
}

/** From a file's present text, if it has one, to the text that it should have. */
type Edit = (present: string | undefined) => string;

/** The whole of `achilles init`: all files are written, or none. */
export function init(layout: Layout, url: URL | undefined, signal: AbortSignal): Promise<InitResult> {
  return withProjectLock(layout.root, () => {
    signal.throwIfAborted();
    checkProject(layout);
    const changes = new Changes(layout.root);
    try {
      return Promise.resolve(initProject(layout, changes, { url }));
    } catch (error) {
      changes.rollBack();
      throw error;
    }
  });
}

/** Throws if a file that is there cannot be read or added to. */
export function checkProject(layout: Layout): void {
  const repository = join(layout.root, layout.repository);
  if (existsSync(repository)) readRepository(repository);
  for (const [path, edit] of Object.entries(edits(layout, {}))) edit(readTextFile(join(layout.root, path)));
}

/** Writes what the project lacks. Every file's text is worked out, and so checked, before the first is written. */
export function initProject(layout: Layout, changes: Changes, options: InitOptions): InitResult {
  const files = Object.entries(edits(layout, options)).map(([path, edit]) => {
    const present = readTextFile(join(layout.root, path));
    return { path, present, wanted: edit(present) };
  });

  const result: InitResult = { created: [], updated: [], kept: [] };
  for (const { path, present, wanted } of files) {
    if (wanted === present) {
      result.kept.push(path);
    } else {
      changes.write(path, wanted);
      (present === undefined ? result.created : result.updated).push(path);
    }
  }
  return result;
}

function edits(layout: Layout, { url, setup }: InitOptions): Record<string, Edit> {
  const setupTemplate = setupSource(layout);
  return {
    [layout.config]: replaceIf(
      (source) => url !== undefined && isUneditedConfig(source, layout),
      configSource(layout, url ?? new URL(DEFAULT_URL)),
    ),
    [layout.fixtures]: (present) => present ?? fixturesSource(layout),
    [layout.setup]: replaceIf((source) => source === setupTemplate, setup ?? setupTemplate),
    [layout.repository]: (present) => present ?? EMPTY_REPOSITORY,
    '.env.example': withExampleVariables,
    '.gitignore': withIgnoredPaths,
    'package.json': withRepairScript,
  };
}

function replaceIf(isReplaceable: (source: string) => boolean, replacement: string): Edit {
  return (present) => {
    if (present === undefined) return replacement;
    // Git may have checked our own template out with CRLF.
    const end = lineEnding(present);
    return isReplaceable(present.replaceAll(end, '\n')) ? replacement.replaceAll('\n', end) : present;
  };
}
