import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { wordsOf } from '../element/words';
import type { AppMap } from '../explore/app-map';
import { setupSource, specSource, type SpecOptions } from '../plan/emit';
import { Entries } from '../plan/entries';
import { stringLiteral } from '../plan/literal';
import type { Plan } from '../plan/plan';
import type { Changes } from '../project/changes';
import { groupBy } from '../project/group-by';
import type { Layout } from '../project/layout';
import { readTextFile } from '../project/text-file';
import { extendRepository } from '../repository/extend';
import { readRepository } from '../repository/file';
import { initProject } from './init';

const LONGEST_FILE_NAME = 40;

export interface WrittenTest {
  plan: Plan;
  file: string;
}

/** The plans that an earlier run has written already, known by their titles in the specs of their area. */
export function findWritten({ root, testDir, specSuffix }: Layout, plans: Plan[]): WrittenTest[] {
  const folder = join(root, testDir);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(specSuffix)) : [];
  const specs = names.map((name) => ({ name, source: readTextFile(join(folder, name)) ?? '' }));
  return plans.flatMap((plan) => {
    const spec = specs.find(
      ({ name, source }) => name.startsWith(slugOf(plan)) && source.includes(stringLiteral(plan.title)),
    );
    return spec ? [{ plan, file: posix.join(testDir, spec.name) }] : [];
  });
}

function slugOf({ area }: Plan): string {
  return [...wordsOf(area).join('-')].slice(0, LONGEST_FILE_NAME).join('') || 'app';
}

function freePath({ root, testDir, specSuffix }: Layout, slug: string): string {
  for (let number = 1; ; number++) {
    const path = posix.join(testDir, `${slug}${number > 1 ? `-${number}` : ''}${specSuffix}`);
    if (!existsSync(join(root, path))) return path;
  }
}

/** Writes the project's frame, the specs and their repository entries. A file that is there is only ever added to. */
export function writeSuite(
  layout: Layout,
  changes: Changes,
  url: URL,
  { arrival, signIn, start }: AppMap,
  plans: Plan[],
): WrittenTest[] {
  const repository = join(layout.root, layout.repository);
  const entries = new Entries(existsSync(repository) ? readRepository(repository) : { pages: [] });
  const signingIn = signIn && [...signIn.reach, ...signIn.enter, ...signIn.checks];
  const options: SpecOptions = {
    fixtures: `./${posix.relative(layout.testDir, layout.fixtures).replace(/\.ts$/, '.js')}`,
    entries,
    beforeEach: signIn?.perTest ? signingIn : undefined,
  };
  const setup = signingIn ?? (arrival.length ? [...start.slice(0, 1), ...arrival] : undefined);
  initProject(layout, changes, { url, setup: setup && setupSource(setup, options) });

  const written = [...groupBy(plans, (plan) => `${slugOf(plan)}/${!!plan.signedOut}`)].flatMap(([key, inFile]) => {
    const file = freePath(layout, key.split('/')[0] ?? '');
    changes.write(file, specSource(inFile, options));
    return inFile.map((plan) => ({ plan, file }));
  });
  if (entries.added.length)
    changes.write(layout.repository, extendRepository(readTextFile(repository) ?? '', entries.added));
  return written;
}
