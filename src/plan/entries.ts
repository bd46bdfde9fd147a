import { singular } from 'pluralize';
import { camelCase, hintWords } from '../element/names';
import { wordsOf } from '../element/words';
import type { Selector } from '../repository/address';
import type { RepositoryEntry, RepositoryFile, RepositoryPage } from '../repository/file';
import type { Target } from './plan';

/** Equal for equal data, whatever the order of its keys. */
function digest(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => a.localeCompare(b)))
      : item,
  );
}

const entryDigest = ({ selector, list, within }: Omit<RepositoryEntry, 'elementName'>): string =>
  digest({ selector, list: list || undefined, within });

/** Words that tell an entry from another of the same name: where it lies, then how it is found. */
function qualifiers(selector: Selector): string[] {
  const wordsFor = (at?: Selector): string[] =>
    [at?.name, at?.hasText, at?.text, at?.testid, at?.id, at?.css, at?.level && `h${at.level}`, at?.role].flatMap(
      (part) => (typeof part === 'string' ? hintWords(part).slice(0, 3).join(' ') || part : []),
    );
  return [...wordsFor(selector.within), ...wordsFor(selector)];
}

/** Gives each target a page and a name in the repository, reusing the entries that it has. */
export class Entries {
  /** What must be added to the repository file. */
  readonly added: RepositoryPage[] = [];
  private readonly pages: Map<string, RepositoryPage>;

  constructor(existing: RepositoryFile) {
    this.pages = new Map(existing.pages.map((page) => [page.name, { ...page, elements: [...page.elements] }]));
  }

  namesOf(target: Target): [element: string, page: string] {
    const page = this.pageFor(target);
    const { selector, list } = target;
    const within = target.within && this.namesOf(target.within)[0];
    const wanted = entryDigest({ selector, list, within });
    const known = page.elements.find((entry) => entryDigest(entry) === wanted);
    if (known) return [known.elementName, page.name];

    const base = target.name || 'element';
    const said = new Set(wordsOf(base).map((word) => singular(word)));
    const fresh = qualifiers(selector)
      .map((words) =>
        wordsOf(words)
          .filter((word) => !said.has(singular(word)))
          .join(' '),
      )
      .filter(Boolean);
    const names = [base, ...fresh.map((words) => camelCase(`${words} ${base}`)), camelCase(`other ${base}`)];
    const taken = new Set(page.elements.map((entry) => entry.elementName));
    let elementName = names.find((name) => !taken.has(name));
    for (let number = 2; !elementName; number++) if (!taken.has(`${base}${number}`)) elementName = `${base}${number}`;
    const entry = JSON.parse(JSON.stringify({ elementName, selector, list, within })) as RepositoryEntry;
    page.elements.push(entry);
    this.addedPage(page).elements.push(entry);
    return [elementName, page.name];
  }

  /** A page has one frame, so a target in another frame needs a page of its own. */
  private pageFor({ page: wanted, frame }: Target): RepositoryPage {
    for (let number = 1; ; number++) {
      const name = number === 1 ? wanted : `${wanted}${number}`;
      const page = this.pages.get(name) ?? { name, frame, elements: [] };
      this.pages.set(name, page);
      if (digest(page.frame) === digest(frame)) return page;
    }
  }

  private addedPage({ name, frame }: RepositoryPage): RepositoryPage {
    let page = this.added.find((other) => other.name === name);
    if (!page) this.added.push((page = frame ? { name, frame, elements: [] } : { name, elements: [] }));
    return page;
  }
}
