import { resolve } from 'node:path';
import { Type, type Static } from '@sinclair/typebox';
import Ajv from 'ajv';
import { AchillesError } from '../../project/errors';
import { parseJson } from '../../project/json';
import { readTextFile } from '../../project/text-file';
import type { Gate } from '../options';
import type { JudgedMutant } from '../result';

export const DEFAULT_BASELINE = 'achilles.survivors.json';

/** The descriptions are for whoever reviews a change to the file. */
const schema = Type.Object({ version: Type.Literal(1), survivors: Type.Record(Type.String(), Type.String()) });

export type Baseline = Static<typeof schema>;

export function isSurvivor({ verdict }: JudgedMutant): boolean {
  return verdict === 'SURVIVED' || verdict === 'WRONG-TEST';
}

/** Nothing if there is no default file. One that is named must be there, unless it is to be written. */
export function readBaseline(root: string, { baseline: named, updateBaseline }: Gate): Baseline | undefined {
  const name = named ?? DEFAULT_BASELINE;
  const text = readTextFile(resolve(root, name));
  if (text === undefined) {
    if (named === undefined || updateBaseline) return undefined;
    throw new AchillesError('BAD_FILE', `There is no baseline at ${name}.`, 'Write it with --update-baseline.');
  }
  const baseline = parseJson(text, name);
  if (new Ajv().validate<Baseline>(schema, baseline)) return baseline;
  throw new AchillesError(
    'BAD_FILE',
    `${name} is not a baseline of version 1.`,
    'Name another file, or update achilles-qa.',
  );
}

/** A survivor stays until it is caught, or a run of all mutants no longer finds it. */
export function updated(before: Baseline | undefined, mutants: JudgedMutant[], isWholeRun: boolean): Baseline {
  const verdicts = new Map(mutants.map(({ id, verdict }) => [id, verdict]));
  const kept = Object.entries(before?.survivors ?? {}).filter(([id]) =>
    verdicts.has(id) ? verdicts.get(id) !== 'CAUGHT' : !isWholeRun,
  );
  const found = mutants
    .filter(isSurvivor)
    .map(({ id, what, where, place }): [string, string] => [id, `${where ?? place?.file}: ${what}`]);
  return {
    version: 1,
    survivors: Object.fromEntries([...kept, ...found].sort(([a], [b]) => (a < b ? -1 : Number(a > b)))),
  };
}
