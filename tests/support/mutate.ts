import type { JudgedMutant, MutateResult } from '../../src/mutate/result';
import { scratchProject, type Outcome, type ScratchProject } from './project';

/** The config names no browser, as most do not. */
export function config(url: string, more = '', use = ''): string {
  return `import { defineConfig } from '@playwright/test';
    export default defineConfig({ testDir: 'tests', workers: 1, use: { baseURL: '${url}', ${use} }, ${more} });`;
}

export function spec(body: string): string {
  return `import { expect, test } from '@playwright/test';\n${body}`;
}

export function mutations(list: object[], more = ''): Record<string, string> {
  return { '.achilles/mutations.mjs': `export const mutations = ${JSON.stringify(list)};\n${more}` };
}

export function suiteOn(url: string, body: string, files: Record<string, string> = {}): ScratchProject {
  return scratchProject({ 'playwright.config.ts': config(url), 'tests/app.spec.ts': spec(body), ...files });
}

export type Mutated = Outcome &
  MutateResult & { verdicts: Record<string, string>; find(what: string | RegExp): JudgedMutant };

export async function mutate(
  project: ScratchProject,
  args: string[] = [],
  env?: Record<string, string>,
): Promise<Mutated> {
  const outcome = await project.node(['node_modules/.bin/achilles-mutate', '--json', ...args], env);
  if (outcome.code === 2) throw new Error(outcome.stderr);
  const result = JSON.parse(outcome.stdout) as MutateResult;
  return {
    ...outcome,
    ...result,
    verdicts: Object.fromEntries(result.mutants.map(({ id, verdict }) => [id, verdict])),
    find(what) {
      const found = result.mutants.find((mutant) =>
        typeof what === 'string' ? mutant.what.includes(what) : what.test(mutant.what),
      );
      if (!found) throw new Error(`No mutant says ${what}:\n${result.mutants.map((mutant) => mutant.what).join('\n')}`);
      return found;
    },
  };
}

/** A mutant that applies and changes nothing. */
export const HARMLESS = { id: 'harmless', init: 'window.marked = true', appliedWhen: 'window.marked' };
export const NO_HEADING = {
  id: 'no-heading',
  css: 'h1 { display: none }',
  appliedWhen: '!document.querySelector("h1").offsetHeight',
};
