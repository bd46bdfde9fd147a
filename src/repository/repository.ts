import { AchillesError } from '../project/errors';
import type { Address, ElementSource } from './address';
import type { RepositoryEntry, RepositoryFile, RepositoryPage } from './file';
import { didYouMean } from './nearest';

export class Repository implements ElementSource {
  readonly #pages = new Map<string, { page: RepositoryPage; entries: Map<string, RepositoryEntry> }>();

  constructor(file: RepositoryFile) {
    for (const page of file.pages) {
      this.#pages.set(page.name, { page, entries: new Map(page.elements.map((entry) => [entry.elementName, entry])) });
    }
  }

  address(elementName: string, pageName: string): Address {
    const found = this.#pages.get(pageName);
    if (!found) {
      const problem = `The page repository has no page "${pageName}".`;
      throw this.#unknown(problem, didYouMean(pageName, this.#pages.keys()), elementName);
    }
    const entry = found.entries.get(elementName);
    if (!entry) {
      const problem = `The page repository has no element "${elementName}" on ${pageName}.`;
      throw this.#unknown(problem, didYouMean(elementName, found.entries.keys()), elementName);
    }
    return {
      entry: [pageName, elementName],
      selector: entry.selector,
      list: entry.list,
      within: entry.within === undefined ? undefined : this.address(entry.within, pageName),
      frame: found.page.frame,
      frameIndex: found.page.frameIndex,
    };
  }

  #unknown(problem: string, suggestion: string, elementName: string): AchillesError {
    const homes = [...this.#pages].filter(([, { entries }]) => entries.has(elementName)).map(([name]) => name);
    const elsewhere = homes.length > 0 ? ` "${elementName}" is on ${homes.join(', ')}.` : '';
    return new AchillesError('BAD_ARGUMENT', problem, suggestion + elsewhere);
  }
}
