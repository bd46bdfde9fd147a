import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { outputFileSync } from 'fs-extra';
import { installInto } from '../../scripts/scratch-project.mjs';

const NOT_INHERITED =
  /^(E2E_|VITEST|npm_|(CI|GITHUB_ACTIONS|TEST|NODE_ENV|NODE_PATH|FORCE_COLOR|NO_COLOR|PLAYWRIGHT_TEST_BASE_URL)$)/;

type Environment = Record<string, string | undefined>;

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** `child` is there for tests that send a signal. */
export type Running = Promise<Outcome> & { child: ChildProcess };

export interface ScratchFolder {
  dir: string;
  path: (relative: string) => string;
  read: (relative: string) => string;
  write: (relative: string, text: string) => void;
}

export interface ScratchProject extends ScratchFolder {
  achilles: (args: string[], env?: Environment) => Running;
  playwright: (args: string[], env?: Environment) => Running;
  node: (args: string[], env?: Environment) => Running;
}

/** A temporary folder that holds these files and nothing else. */
export function scratchFolder(files: Record<string, string> = {}): ScratchFolder {
  const dir = mkdtempSync(join(process.env.ACHILLES_SCRATCH ?? tmpdir(), 'project-'));
  const path = (relative: string): string => join(dir, relative);
  const write = (relative: string, text: string): void => outputFileSync(path(relative), text);
  for (const [relative, text] of Object.entries(files)) write(relative, text);
  return { dir, path, write, read: (relative) => readFileSync(path(relative), 'utf8') };
}

/** A temporary project with the built package installed as users have it. */
export function scratchProject(files: Record<string, string> = {}, options: { type?: 'module' } = {}): ScratchProject {
  const manifest = { name: 'scratch', private: true, type: options.type };
  const folder = scratchFolder({ 'package.json': `${JSON.stringify(manifest, null, 2)}\n`, ...files });
  installInto(folder.dir);
  const node = (args: string[], env?: Environment): Running => runNode(folder.dir, args, env);
  return {
    ...folder,
    node,
    achilles: (args, env) => node([folder.path('node_modules/achilles-qa/dist/bin/achilles.js'), ...args], env),
    playwright: (args, env) => node([folder.path('node_modules/@playwright/test/cli.js'), ...args], env),
  };
}

function runNode(cwd: string, args: string[], env: Environment = {}): Running {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)));
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...inherited, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  const outcome = new Promise<Outcome>((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...output }));
  });
  return Object.assign(outcome, { child });
}
