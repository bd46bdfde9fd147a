import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { syntaxTree } from '../../project/json';
import { readTextFile } from '../../project/text-file';
import type { Selector } from '../../repository/address';
import { oneLine } from '../../repository/extend';
import type { Edit } from './edit';

/** A selector in a page repository: an entry's, or a page's frame. */
export interface Written {
  file: string;
  text: string;
  page: string;
  /** Empty for a frame. */
  element: string;
  node: Node;
  selector: Selector;
}

const read = new Map<string, Written[]>();

function inFile(file: string): Written[] {
  const text = readTextFile(file) ?? '';
  const pages = findNodeAtLocation(syntaxTree(text, file), ['pages'])?.children ?? [];
  return pages.flatMap((pageNode) => {
    const page = String(findNodeAtLocation(pageNode, ['name'])?.value);
    const written = (element: string, node?: Node): Written[] => {
      if (node?.type !== 'object') return [];
      const fields = Object.entries(getNodeValue(node) as object).map(([key, value]): [string, unknown] => [
        /^hastext$/i.test(key) ? 'hasText' : key.toLowerCase(),
        value,
      ]);
      return [{ file, text, page, element, node, selector: Object.fromEntries(fields) }];
    };
    const frame = findNodeAtLocation(pageNode, ['frame']);
    return [
      ...(frame?.type === 'array' ? (frame.children ?? []) : [frame]).flatMap((node) => written('', node)),
      ...(findNodeAtLocation(pageNode, ['elements'])?.children ?? []).flatMap((entry) =>
        written(String(findNodeAtLocation(entry, ['elementName'])?.value), findNodeAtLocation(entry, ['selector'])),
      ),
    ];
  });
}

export function writtenIn(repositories: string[]): Written[] {
  return repositories.flatMap((file) => read.get(file) ?? read.set(file, inFile(file)).get(file) ?? []);
}

/** Replaces the values that differ or, if the keys differ too, the whole selector. */
export function editEntry({ file, text, node, selector: old }: Written, selector: Selector): Edit[] {
  const edit = ({ offset, length }: Node, value: unknown): Edit => ({
    file,
    start: offset,
    end: offset + length,
    before: text.slice(offset, offset + length),
    after: oneLine(value),
  });
  const given = Object.entries(selector).filter(([, value]) => value !== undefined);
  if (given.length !== Object.keys(old).length || given.some(([key]) => !(key in old))) return [edit(node, selector)];
  return given.flatMap(([key, value]) => {
    const [, valueNode] =
      node.children?.find(({ children }) => String(children?.[0]?.value).toLowerCase() === key.toLowerCase())
        ?.children ?? [];
    return valueNode && JSON.stringify(getNodeValue(valueNode)) !== JSON.stringify(value) ? edit(valueNode, value) : [];
  });
}
