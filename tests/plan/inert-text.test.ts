import { runInNewContext } from 'node:vm';
import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { specSource } from '../../src/plan/emit';
import { Entries } from '../../src/plan/entries';
import { literal } from '../../src/plan/literal';
import type { Plan } from '../../src/plan/plan';

const SEED = 2;
const AWKWARD = [
  ...["'", '"', '`', '\\', '$', '{', '}', '${', '${ran()}', "'+ran()+'", '"+ran()+"', '`+ran()+`', '*/', '//', '\\u'],
  ...['\n', '\r', '\r\n', '\0', '\u2028', '\u202e', '\ufeff', '\ud83d', '\ude00', '👩‍🚀', '日本語', 'مرحبا', ''],
];
const anyText = fc
  .array(fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...AWKWARD) }, fc.string({ unit: 'binary', maxLength: 3 })))
  .map((pieces) => pieces.join(''));

/** Source is saved as UTF-8, which a lone surrogate does not survive. */
const saved = (source: string): string => Buffer.from(source).toString();

test('a literal evaluates to exactly its text, and runs nothing', () => {
  const ran = vi.fn();
  fc.assert(
    fc.property(anyText, anyText, (first, second) => {
      const values = [first, [first, second], [first, { ref: 'name' }, second], { row: first }].map(literal);
      expect(runInNewContext(saved(`[${values.join()}]`), { ran, name: 'N' })).toEqual([
        first,
        first + second,
        `${first}N${second}`,
        { row: first },
      ]);
    }),
    { seed: SEED, numRuns: 500 },
  );
  expect(ran).not.toHaveBeenCalled();
});

test('a literal is one line, with nothing that an editor would hide or reorder', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(literal(text) + literal([text])).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
    }),
    { seed: SEED },
  );
});

/** Runs a spec against fixtures that only note what they are given. */
async function callsOf(source: string, ran: () => void): Promise<unknown[][]> {
  const calls: unknown[][] = [];
  const bodies: ((fixtures: object) => Promise<void>)[] = [];
  const declare = (title: string, body: (typeof bodies)[number]): void => {
    calls.push(['test', title]);
    bodies.push(body);
  };
  const { code } = transformSync(saved(source), { loader: 'ts', format: 'cjs' });
  runInNewContext(code, { ran, require: () => ({ test: declare }) });
  const steps = new Proxy(
    {},
    {
      get:
        (_, action) =>
        (...args: unknown[]) =>
          calls.push([action, ...args]),
    },
  );
  for (const body of bodies) await body({ steps, unique: (label = '') => `${label}!` });
  return calls;
}

test('a spec hands every text to its steps unchanged, and runs nothing else', async () => {
  const ran = vi.fn();
  await fc.assert(
    fc.asyncProperty(anyText, anyText, async (title, text) => {
      const target = { name: `a${text}`, page: `A${text}`, selector: { text } };
      const plan: Plan = {
        title,
        area: text,
        data: { name: { unique: text } },
        steps: [
          { routine: 'createNote', steps: [{ action: 'fill', target, args: [[text, { ref: 'name' }]] }] },
          { action: 'verifyText', target, args: [text], row: title },
        ],
      };
      const source = specSource([plan], { fixtures: './fixtures.js', entries: new Entries({ pages: [] }) });
      expect(await callsOf(source, ran)).toEqual([
        ['test', title],
        ['fill', target.name, target.page, `${text}${text}!`],
        ['verifyText', target.name, target.page, text, { row: title }],
      ]);
    }),
    { seed: SEED, numRuns: 100 },
  );
  expect(ran).not.toHaveBeenCalled();
});
