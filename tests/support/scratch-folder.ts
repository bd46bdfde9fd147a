import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Vitest's global set-up. One folder holds every scratch project, so one made in any hook or test is removed. */
export default function setup(): () => void {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'achilles-tests-')));
  process.env.ACHILLES_SCRATCH = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
