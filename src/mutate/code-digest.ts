import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { steadyText } from '../element/steady';
import { digest } from '../project/digest';
import { readTextFile } from '../project/text-file';
import { formatOf } from '../runner/job';
import type { Exchange } from '../runner/observe';
import type { Suite } from '../runner/suite';

/** What tests read without importing it: a page repository, test data, snapshots. */
const DATA_FILE = /\.(json|ya?ml|csv|txt|har|png)$/;
const NOT_TEST_DATA = /^(\.|node_modules$|test-results$|playwright-report$|docs$|package(-lock)?\.json$|achilles\.)/;
const LARGEST_READ = 1_000_000;
const LONGEST_WORD = 20;

function dataFilesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_TEST_DATA.test(name))
    .flatMap((entry) =>
      entry.isDirectory()
        ? dataFilesIn(join(folder, entry.name))
        : entry.isFile() && DATA_FILE.test(entry.name)
          ? join(folder, entry.name)
          : [],
    );
}

/** Gives the digest of all the project's files that a spec depends on. */
export function codeDigests({ configFile, testDirs, imports, projects }: Suite): (spec: string) => string {
  const known = new Map<string, string>();
  const ofFile = (file: string): string => {
    const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    const found = known.get(file) ?? digest(size > LARGEST_READ ? size : (readTextFile(file) ?? ''));
    known.set(file, found);
    return found;
  };
  // The saved session is new on every run.
  const sessions = Object.values(projects).map(({ use }) =>
    typeof use.storageState === 'string' ? use.storageState.replace(/^\.\//, '') : '\0',
  );
  const data = testDirs.flatMap(dataFilesIn).filter((file) => !sessions.some((session) => file.endsWith(session)));
  const shared = digest([...(configFile ? [configFile] : []), ...data.sort()].map(ofFile));
  return (spec) => digest([shared, ...[spec, ...(imports[spec] ?? []).toSorted()].map(ofFile)]);
}

/** Code counts byte for byte. Data and pages count by their words, since their ids, times and tokens always differ. */
export function servedDigest({ sent, response }: Exchange): string {
  const { body = '', status } = response;
  if (/script|style/.test(formatOf(response) ?? '')) return digest(body);
  const words = steadyText(body.replace(new RegExp(`[\\w+/=-]{${LONGEST_WORD * 2},}`, 'g'), '')).match(/\p{L}+/gu);
  return digest([sent.method, status, [...new Set(words)].sort()]);
}
