import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inSampleOrder, isInShard } from '../../src/mutate/sample';
import { groupsOf } from '../../src/mutate/together';

const mutants = fc.uniqueArray(
  fc.record({ id: fc.string({ minLength: 1 }), family: fc.constantFrom('dom', 'network', 'script') }),
  { selector: ({ id }) => id },
);

test('a sample depends on the seed and the ids, not on the order in which mutants were found', () => {
  const property = fc.property(mutants, fc.string(), (all, seed) => {
    expect(inSampleOrder(all.toReversed(), seed)).toEqual(inSampleOrder(all, seed));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('each mutant is in exactly one shard', () => {
  const property = fc.property(fc.string(), fc.integer({ min: 1, max: 20 }), (id, total) => {
    expect(
      Array.from({ length: total }, (_, at) => isInShard(id, { index: at + 1, total })).filter(Boolean),
    ).toHaveLength(1);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('mutants that could undo each other are never run together', () => {
  const groups = groupsOf([...'aabcdefghij'].map((clashesOn) => ({ clashesOn })));
  expect(groups.map((group) => group.map(({ clashesOn }) => clashesOn).join(''))).toEqual(['abcdefgh', 'aij']);
});
