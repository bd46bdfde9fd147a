import type { Address, FrameSelector, Pattern, Selector } from './address';
import { didYouMean } from './nearest';
import { Flaw, inside, isObject, kind, listOf, objectOf, type Check, type Place } from './shape';

const VERSION = 1;
const STRATEGIES = ['role', 'label', 'placeholder', 'text', 'testid', 'id', 'css', 'xpath'] as const;
const ROLE_ONLY = ['name', 'level'] as const;

export interface RepositoryFile {
  version?: typeof VERSION;
  pages: RepositoryPage[];
}

export interface RepositoryPage extends Pick<Address, 'frame' | 'frameIndex'> {
  name: string;
  elements: RepositoryEntry[];
}

export interface RepositoryEntry {
  elementName: string;
  selector: Selector;
  list?: boolean;
  provisional?: boolean;
  /** Another entry of the same page that this one lies in. */
  within?: string;
}

/** Throws a `Flaw` at the first thing that is wrong. */
export function checkRepository(value: unknown): RepositoryFile {
  const place: Place = { path: [], owner: 'the page repository' };
  // Before anything else, since a newer format may have keys that would be reported as typing mistakes.
  if (isObject(value) && typeof value.version === 'number' && value.version > VERSION) {
    const problem = `it has version ${value.version}, and this Achilles reads version ${VERSION}.`;
    throw new Flaw(inside(place, 'version'), problem, 'Update achilles-qa.');
  }
  return fileFields(value, place);
}

/** Repositories that are shared with mobile suites also hold pages for native apps. */
export function isNativePage(value: unknown): boolean {
  return isObject(value) && typeof value.platform === 'string' && /^(android|ios)/i.test(value.platform);
}

const words = kind<string>('text that is not empty', (value) => typeof value === 'string' && value !== '');
const anyText = kind<string>('text', (value) => typeof value === 'string');
const flag = kind<boolean>('true or false', (value) => typeof value === 'boolean');
const patternFields = objectOf<Pattern>({ regex: words, flags: anyText }, ['regex']);

const textOrPattern: Check<string | Pattern> = (value, place) => {
  if (!isObject(value)) return anyText(value, place);
  const pattern = patternFields(value, place);
  try {
    new RegExp(pattern.regex, pattern.flags);
  } catch (error) {
    throw new Flaw(place, `${(error as Error).message}.`, 'Correct "regex" or "flags".');
  }
  return pattern;
};

function withOneOf<T extends object>(strategies: readonly string[], fields: Check<T>): Check<T> {
  return (value, place) => {
    const result = fields(value, place);
    const used = strategies.filter((strategy) => strategy in result);
    if (used.length === 1) return result;
    throw used.length === 0
      ? new Flaw(place, 'the selector has no strategy.', `Give it one of: ${strategies.join(', ')}.`)
      : new Flaw(place, `the selector has more than one strategy: ${used.join(', ')}.`, 'Keep one of them.');
  };
}

const selector: Check<Selector> = (value, place) => {
  const result = selectorFields(value, place);
  const stray = ROLE_ONLY.find((key) => key in result && !('role' in result));
  if (stray) throw new Flaw(place, `"${stray}" only works with "role".`, `Use "role", or remove "${stray}".`);
  return result;
};

const selectorFields = withOneOf(
  STRATEGIES,
  objectOf<Selector>({
    css: words,
    xpath: words,
    id: words,
    text: textOrPattern,
    testid: words,
    placeholder: words,
    label: words,
    role: words,
    name: textOrPattern,
    // Files that were written for element-repository may quote it.
    exact: (value, place) => (value === 'true' || value === 'false' ? value === 'true' : flag(value, place)),
    level: kind('a whole number from 1', (value) => Number.isInteger(value) && Number(value) >= 1),
    hasText: textOrPattern,
    visible: flag,
    within: selector,
    fallback: selector,
  }),
);

const frame = withOneOf(['css', 'xpath'], objectOf<FrameSelector>({ css: words, xpath: words }));

const entryFields = objectOf<RepositoryEntry>(
  { elementName: words, selector, list: flag, provisional: flag, within: words },
  ['elementName', 'selector'],
);

const pageFields = objectOf<RepositoryPage>(
  {
    name: words,
    frame: (value, place) => (Array.isArray(value) ? listOf(frame)(value, place) : frame(value, place)),
    frameIndex: kind(
      '"first", "last" or a whole number',
      (at) => at === 'first' || at === 'last' || Number.isInteger(at),
    ),
    elements: listOf((value, place) =>
      entryFields(value, { ...place, owner: `${place.owner}, entry ${nameOf(value, 'elementName', place)}` }),
    ),
  },
  ['name', 'elements'],
);

const pages: Check<RepositoryPage[]> = (value, place) => {
  const names = new Set<string>();
  return listOf((written, at) => {
    if (isNativePage(written)) return [];
    const here = { ...at, owner: `page ${nameOf(written, 'name', at)}` };
    const page = pageFields(written, here);
    if (names.has(page.name)) throw new Flaw(here, 'an earlier page has the same name.', 'Merge them, or rename one.');
    names.add(page.name);
    checkReferences(page, here);
    return [page];
  })(value, place).flat();
};

const fileFields = objectOf<RepositoryFile>({ version: kind(`${VERSION}`, (value) => value === VERSION), pages }, [
  'pages',
]);

function nameOf(value: unknown, key: string, place: Place): string {
  const name = isObject(value) && value[key];
  return name && typeof name === 'string' ? `"${name}"` : `number ${Number(place.path.at(-1)) + 1}`;
}

function checkReferences({ elements }: RepositoryPage, page: Place): void {
  const placeOf = (entry: RepositoryEntry): Place => ({
    path: [...page.path, 'elements', elements.indexOf(entry)],
    owner: `${page.owner}, entry "${entry.elementName}"`,
  });
  const entries = new Map<string, RepositoryEntry>();
  for (const entry of elements) {
    if (entries.has(entry.elementName)) {
      throw new Flaw(placeOf(entry), 'an earlier entry has the same name.', 'Remove or rename one.');
    }
    entries.set(entry.elementName, entry);
  }
  for (const start of elements) {
    const chain = [start.elementName];
    for (let entry = start; entry.within !== undefined;) {
      const outer = entries.get(entry.within);
      if (!outer) {
        const problem = `"within" names "${entry.within}", which is not on this page.`;
        throw new Flaw(placeOf(entry), problem, didYouMean(entry.within, entries.keys()));
      }
      if (chain.includes(entry.within)) {
        const problem = `"within" goes in a circle: ${[...chain, entry.within].join(' → ')}.`;
        throw new Flaw(placeOf(start), problem, 'Remove "within" from the outermost entry.');
      }
      chain.push(entry.within);
      entry = outer;
    }
  }
}
