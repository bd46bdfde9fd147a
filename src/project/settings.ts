import { join } from 'node:path';
import { Type, type Static } from '@sinclair/typebox';
import Ajv, { type ErrorObject } from 'ajv';
import { closest } from 'fastest-levenshtein';
import { AchillesError } from './errors';
import { parseJson } from './json';
import { readTextFile } from './text-file';

const FILE = 'achilles.config.json';

// Each description also completes the sentence "… must be", in errors.
export const settingsSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String({ description: 'the path of this schema, for editors' })),
    version: Type.Optional(Type.Literal(1, { description: '1, the version of this format' })),
    origins: Type.Optional(
      Type.Array(
        Type.String({
          pattern: '^https?://[^/?#@*\\s]+/?$',
          description: 'an origin, such as "https://api.example.com"',
        }),
        { description: 'a list of other origins that belong to the app: its API, its sign-in provider' },
      ),
    ),
    reads: Type.Optional(
      Type.Array(
        Type.String({
          pattern: '^[A-Z]+ (/|\\*|https?://)\\S*$',
          description: 'a method and a path, such as "POST /api/reports/*"',
        }),
        { description: 'a list of requests that only read, whatever their method' },
      ),
    ),
    avoid: Type.Optional(
      Type.Array(Type.String({ pattern: '^[/*]', description: 'a URL path, such as "/admin/billing/*"' }), {
        description: 'a list of URL paths that the explorer never requests',
      }),
    ),
    reset: Type.Optional(
      Type.Unsafe<string | string[]>({
        type: ['string', 'array'],
        minLength: 1,
        minItems: 1,
        items: { type: 'string', description: 'a program or an argument, as a string' },
        description: 'a command that restores the data of the app, such as "npm run seed" or ["node", "seed.js"]',
      }),
    ),
    signInUrl: Type.Optional(Type.String({ minLength: 1, description: 'the path or URL of the sign-in page' })),
  },
  { additionalProperties: false, title: 'Achilles settings', description: 'an object of settings' },
);

export type Settings = Omit<Static<typeof settingsSchema>, '$schema'>;

/** The project's `achilles.config.json`, or no settings when there is none. */
export function readSettings(root: string): Settings {
  const text = readTextFile(join(root, FILE));
  if (text === undefined) return {};
  const settings = parseJson(text, FILE);
  const isValid = new Ajv({ verbose: true, allErrors: true, allowUnionTypes: true }).compile<Settings>(settingsSchema);
  if (isValid(settings)) return settings;
  const problems = new Set(isValid.errors?.map((error) => `${FILE}: ${explain(error)}`));
  throw new AchillesError('BAD_FILE', [...problems].join('\n'), 'Fix it and run again.');
}

function explain({ keyword, params, instancePath, parentSchema }: ErrorObject): string {
  if (keyword === 'additionalProperties') {
    const key = String(params.additionalProperty);
    return `"${key}" is not a setting. The nearest is "${closest(key, Object.keys(settingsSchema.properties))}".`;
  }
  const key = instancePath.slice(1).replace(/\/(\d+)/, '[$1]');
  return `${key || 'the file'} must be ${String(parentSchema?.description)}.`;
}
