import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extendRepository } from '../../src/repository/extend';
import { parseRepository, type RepositoryEntry } from '../../src/repository/file';

const entry = (elementName: string, id = elementName): RepositoryEntry => ({ elementName, selector: { id } });

test('fills an empty repository with one entry a line', () => {
  const pages = [
    { name: 'Cart', frame: { css: 'iframe' }, elements: [entry('a'), { ...entry('b'), list: undefined }] },
  ];
  expect(extendRepository('{\n  "version": 1,\n  "pages": []\n}\n', pages)).toBe(`{
  "version": 1,
  "pages": [
    {
      "name": "Cart",
      "frame": { "css": "iframe" },
      "elements": [
        { "elementName": "a", "selector": { "id": "a" } },
        { "elementName": "b", "selector": { "id": "b" } }
      ]
    }
  ]
}
`);
});

test('keeps the BOM, line ends, indent and existing entries', () => {
  const before =
    '\uFEFF{\r\n\t"pages": [{ "name": "Cart", "elements": [\r\n\t\t\t{"elementName":"a",   "selector":{"CSS":"b"}}';
  const after = '\r\n\t] }]\r\n}';
  expect(extendRepository(before + after, [{ name: 'Cart', elements: [entry('a'), entry('b')] }])).toBe(
    `${before},\r\n\t\t\t{ "elementName": "b", "selector": { "id": "b" } }${after}`,
  );
});

test('whatever is added can be read back, and adding it again changes nothing', () => {
  const name = fc.oneof(fc.constantFrom('a', 'b'), fc.string({ unit: 'binary', minLength: 1 }));
  const pages = fc.array(fc.record({ name, elements: fc.array(name.map((each) => entry(each))) }), { maxLength: 4 });
  const names = (all: { name: string; elements: RepositoryEntry[] }[]): Set<string> =>
    new Set(all.flatMap((page) => page.elements.map(({ elementName }) => `${page.name}/${elementName}`)));
  fc.assert(
    fc.property(pages, pages, (first, second) => {
      const text = extendRepository(extendRepository('{ "version": 1, "pages": [] }', first), second);
      expect(names(parseRepository(text, 'r.json').pages)).toEqual(names([...first, ...second]));
      expect(extendRepository(text, [...first, ...second])).toBe(text);
    }),
  );
});

test('adds thousands of entries to hundreds of pages quickly', () => {
  const pages = (prefix: string) =>
    Array.from({ length: 300 }, (_, page) => ({
      name: `Page${page}`,
      elements: Array.from({ length: 10 }, (_, index) => entry(prefix + index)),
    }));
  const start = performance.now();
  const text = extendRepository(extendRepository('{ "pages": [] }', pages('a')), pages('b'));
  expect(performance.now() - start).toBeLessThan(3000);
  expect(parseRepository(text, 'r.json').pages.flatMap((page) => page.elements)).toHaveLength(6000);
});
