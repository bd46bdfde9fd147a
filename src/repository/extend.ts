import { applyEdits, getNodeValue, type Edit, type Node } from 'jsonc-parser';
import { syntaxTree } from '../project/json';
import { parseRepository } from './file';
import { isNativePage, type RepositoryEntry, type RepositoryPage } from './format';

const FILE = 'page-repository.json';

interface Layout {
  text: string;
  newline: string;
  indent: string;
}

/** Only ever inserts. A page that exists keeps its frame, and an entry that exists stays as it is. */
export function extendRepository(text: string, pages: RepositoryPage[]): string {
  const missing = missingFrom(parseRepository(text, FILE).pages, pages);
  const layout = { text, newline: /\r?\n/.exec(text)?.[0] ?? '\n', indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ' };
  const pageList = field(syntaxTree(text, FILE), 'pages');
  const edits: Edit[] = [];
  for (const node of pageList.children ?? []) {
    if (isNativePage(getNodeValue(node))) continue;
    const name = field(node, 'name').value as string;
    edits.push(...append(field(node, 'elements'), entryLines(missing.get(name)?.elements ?? []), layout));
    missing.delete(name);
  }
  const newPages = separated([...missing.values()].map((page) => pageLines(page, layout.indent)));
  return applyEdits(text, [...edits, ...append(pageList, newPages, layout)]);
}

function missingFrom(existing: RepositoryPage[], wanted: RepositoryPage[]): Map<string, RepositoryPage> {
  const key = (page: RepositoryPage, entry: RepositoryEntry): string => JSON.stringify([page.name, entry.elementName]);
  const taken = new Set(existing.flatMap((page) => page.elements.map((entry) => key(page, entry))));
  const missing = new Map<string, RepositoryPage>();
  for (const page of wanted) {
    const addition = missing.get(page.name) ?? { ...page, elements: [] };
    missing.set(page.name, addition);
    for (const entry of page.elements) {
      if (!taken.has(key(page, entry))) addition.elements.push(entry);
      taken.add(key(page, entry));
    }
  }
  return missing;
}

/** The file has been checked, so the key is there, in some letter case. */
function field(object: Node, key: string): Node {
  return object.children?.find(({ children }) => String(children?.[0]?.value).toLowerCase() === key)
    ?.children?.[1] as Node;
}

function append(list: Node, lines: string[], { text, newline, indent }: Layout): Edit[] {
  if (lines.length === 0) return [];
  const marginAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
  const last = list.children?.at(-1);
  const outer = marginAt(list.offset);
  const margin = last && text.slice(list.offset, last.offset).includes('\n') ? marginAt(last.offset) : outer + indent;
  const block = lines.map((line) => newline + margin + line).join('');
  if (last) return [{ offset: last.offset + last.length, length: 0, content: `,${block}` }];
  const closesOnOwnLine = text.slice(list.offset, list.offset + list.length).includes('\n');
  return [{ offset: list.offset + 1, length: 0, content: closesOnOwnLine ? block : block + newline + outer }];
}

function pageLines({ elements, ...page }: RepositoryPage, indent: string): string[] {
  const body = [
    ...properties(page).map((property) => `${property},`),
    '"elements": [',
    ...entryLines(elements).map((line) => indent + line),
    ']',
  ];
  return ['{', ...body.map((line) => indent + line), '}'];
}

function entryLines(entries: RepositoryEntry[]): string[] {
  return separated(entries.map((entry) => [oneLine(entry)]));
}

function separated(items: string[][]): string[] {
  return items.flatMap((lines, index) => (index < items.length - 1 ? lines.with(-1, `${lines.at(-1)},`) : lines));
}

export function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
  return typeof value === 'object' && value !== null ? `{ ${properties(value).join(', ')} }` : JSON.stringify(value);
}

function properties(object: object): string[] {
  return Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${JSON.stringify(key)}: ${oneLine(value)}`);
}
