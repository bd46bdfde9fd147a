import { expect, test } from 'vitest';
import { isOrdered } from '../../src/steps/order';

test.each([
  [['$9.50', '$20.00', '', '$1,299.00']],
  [['9,50 €', '999,00 €', '1.299,00 €']],
  [['-$10', '-$2', '$1.25', '$1.5']],
  [['1 item', '900 items', '1,000 items']],
  [['Zebra', 'apple']],
  [['apple', 'apple', 'Zebra']],
  [['Émile', 'Zoe']],
  [['a2 b', 'a10 a']],
])('%j ascends, and descends when reversed', (texts) => {
  expect(isOrdered(texts, 'asc')).toBe(true);
  expect(isOrdered(texts.toReversed(), 'desc')).toBe(true);
});

test.each([[[]], [['a', ' a ', '']], [['b', 'a']], [['a', 'c', 'b']], [['$3', '$1', '$2']], [['Pear 1', 'Apple 2']]])(
  '%j does not ascend',
  (texts) => {
    expect(isOrdered(texts, 'asc')).toBe(false);
  },
);

test('numbers that are sorted as text are in no order', () => {
  expect(isOrdered(['$1,000', '$20', '$5'], 'asc')).toBe(false);
  expect(isOrdered(['Room 10', 'Room 9'], 'asc')).toBe(true);
});
