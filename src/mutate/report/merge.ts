import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Ajv from 'ajv';
import { AchillesError } from '../../project/errors';
import { parseJson } from '../../project/json';
import { readTextFile } from '../../project/text-file';
import { OUTPUT_FOLDER } from '../memory';
import type { Gate } from '../options';
import { findingsSchema, type Findings, type MutateResult } from '../result';
import { readBaseline } from './baseline';
import { publish } from './publish';

const REMEDY = 'Give the file of each shard of one run, or a folder that holds them.';

function filesIn(root: string, name: string): string[] {
  const path = resolve(root, name);
  if (!existsSync(path)) throw new AchillesError('BAD_FILE', `There is no ${name}.`, REMEDY);
  if (!statSync(path).isDirectory()) return [name];
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((file) => /shard-\d+-of-\d+\.json$/.test(file))
    .map((file) => join(name, file));
}

function readShards(root: string, names: string[]): Findings[] {
  const isValid = new Ajv().compile<Findings>(findingsSchema);
  const shards = new Map<number, Findings>();
  const totals = new Set<number>();
  for (const name of names.flatMap((given) => filesIn(root, given))) {
    const findings = parseJson(readTextFile(resolve(root, name)) ?? '', name);
    if (!isValid(findings) || !findings.shard)
      throw new AchillesError('BAD_FILE', `${name} is not the result of a shard.`, REMEDY);
    shards.set(findings.shard.index, findings);
    totals.add(findings.shard.total);
  }
  const [total = 0] = totals;
  const missing = Array.from({ length: total }, (_, index) => index + 1).filter((index) => !shards.has(index));
  if (totals.size !== 1)
    throw new AchillesError('BAD_FILE', total ? 'The shards are of different runs.' : 'No shard was found.', REMEDY);
  if (missing.length)
    throw new AchillesError('BAD_FILE', `Shard ${missing.join(', ')} of ${total} is missing.`, REMEDY);
  return [...shards].sort(([a], [b]) => a - b).map(([, findings]) => findings);
}

export function mergeShards(root: string, names: string[], gate: Gate): MutateResult {
  const shards = readShards(root, names.length ? names : [OUTPUT_FOLDER]);
  const sum = (of: (findings: Findings) => number): number =>
    shards.reduce((total, findings) => total + of(findings), 0);
  const most = (of: (findings: Findings) => number): number => Math.max(...shards.map(of));
  const leftOut = new Map(
    shards.flatMap((findings) => findings.leftOut.map((test) => [JSON.stringify({ ...test, why: '' }), test])),
  );
  const merged: Findings = {
    version: 1,
    mutants: shards.flatMap(({ mutants }) => mutants),
    weakTests: shards.flatMap(({ weakTests }) => weakTests),
    leftOut: [...leftOut.values()],
    unreached: most(({ unreached }) => unreached),
    notRun: sum(({ notRun }) => notRun),
    reused: sum(({ reused }) => reused),
    abortedWrites: sum(({ abortedWrites }) => abortedWrites),
    timing: {
      greenMs: most(({ timing }) => timing.greenMs),
      mutantsMs: most(({ timing }) => timing.mutantsMs),
      weakTestsMs: most(({ timing }) => timing.weakTestsMs),
      runs: sum(({ timing }) => timing.runs),
    },
    code: {
      sources: Object.fromEntries(shards.flatMap(({ code }) => Object.entries(code?.sources ?? {}))),
      unreached: shards[0]?.code?.unreached ?? [],
    },
  };
  return publish(root, merged, gate, readBaseline(root, gate));
}
