import { expect, test } from 'vitest';
import { Repository } from '../../src/repository/repository';

const repository = new Repository({
  pages: [
    {
      name: 'CartPage',
      frame: { css: 'iframe' },
      elements: [
        { elementName: 'row', selector: { role: 'row' }, list: true },
        { elementName: 'removeButton', selector: { role: 'button' }, within: 'row' },
      ],
    },
    { name: 'HomePage', elements: [{ elementName: 'logo', selector: { role: 'img' } }] },
  ],
});

test('an address holds the frame and the entry around it', () => {
  expect(repository.address('removeButton', 'CartPage')).toMatchObject({
    selector: { role: 'button' },
    frame: { css: 'iframe' },
    within: { selector: { role: 'row' }, list: true },
  });
});

test.each([
  [
    'removeBtn',
    'CartPage',
    'The page repository has no element "removeBtn" on CartPage.\nDid you mean "removeButton"?',
  ],
  [
    'row',
    'HomePage',
    'The page repository has no element "row" on HomePage.\nDid you mean "logo"? "row" is on CartPage.',
  ],
  ['x', 'cartpage', 'The page repository has no page "cartpage".\nDid you mean "CartPage"?'],
])('%s on %s gets a suggestion', (element, page, message) => {
  expect(() => repository.address(element, page)).toThrow(expect.objectContaining({ message }));
});
