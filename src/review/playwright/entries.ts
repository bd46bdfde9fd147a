import { lineAt } from '../../project/json';
import type { RepositoryEntry } from '../../repository/file';
import type { FoundPage } from '../suite/repositories';
import { field, fromJson, methodCall, object, unknown, type Site, type Value } from '../trace/value';

export const PAGE = unknown('page');

/** An entry of the page repository as a chain of calls, so that it compares like any other locator. */
export function entryLocator(found: FoundPage, name: string, options?: Value): Value | undefined {
  const { page } = found;
  const entries: RepositoryEntry[] = [];
  for (let next: string | undefined = name; next !== undefined; next = entries[0]?.within) {
    const entry = page.elements.find(({ elementName }) => elementName === next);
    if (!entry || entries.includes(entry)) return undefined;
    entries.unshift(entry);
  }
  let locator = PAGE;
  const add = (method: string, data: unknown, key: string): void => {
    const site = siteOf(found, key, data);
    locator = methodCall(locator, method, [fromJson(data, site)], site);
  };
  if (page.frame) add('entry', page.frame, 'frame');
  if (page.frameIndex !== undefined) add('nth', page.frameIndex, 'frameIndex');
  for (const { elementName, selector, list } of entries) {
    add('entry', selector, elementName);
    if (list) add('list', list, elementName);
  }
  const row = field(options, 'row');
  return row ? methodCall(locator, 'filter', [object([['hasText', row]])], row.site) : locator;
}

function siteOf({ file, text, page }: FoundPage, key: string, data: unknown): Site {
  return {
    file,
    source: `${page.name}.${key} ${JSON.stringify(data)}`,
    // Few entries are ever reported, and the file may be long.
    get line() {
      return lineAt(text, Math.max(0, text.indexOf(JSON.stringify(key), text.indexOf(JSON.stringify(page.name)))));
    },
  };
}
