import { traverseFast } from '@babel/types';
import { LOCK_FILE, parseLock } from '../element/lock';
import { steadyText } from '../element/steady';
import { parseCode } from '../project/parse-code';
import type { ReviewChangesOptions } from '../review';
import { identify } from './identify';
import { testOfUse, unpack, type Known } from './known';

/** The fixed text in a piece of a locator: a literal, a call, or an entry's name and selector. */
function stringsIn(source: string): string[] {
  const strings: string[] = [];
  const expression = source.replace(/^[^\s'"`(]+\.[^\s'"`(]+ (?=\{)/, '');
  traverseFast(parseCode(`(${expression})`, 'locator.ts'), (node) => {
    if (node.type === 'ObjectProperty') node.key = { type: 'Identifier', name: '' };
    if (node.type === 'StringLiteral') strings.push(node.value);
    if (node.type === 'TemplateElement') strings.push(node.value.cooked ?? '');
  });
  return strings.map((text) => steadyText(text.replace(/^(css|xpath|text)=/, ''))).filter((text) => text.trim());
}

function recordedIn(files: Map<string, string>): Known[] {
  const lock = parseLock(files.get(LOCK_FILE));
  return lock.locators.map((locator) => unpack(lock, locator)).filter(({ count }) => count);
}

/** A changed locator matches if the two versions of the lock have the same element for it, in the same tests. */
export function matchElements(
  before: Map<string, string>,
  after: Map<string, string>,
): ReviewChangesOptions['isSameElement'] {
  let locks: [Known[], Known[]] | undefined;
  return (change) => {
    const [oldLock, newLock] = (locks ??= [recordedIn(before), recordedIn(after)]);
    const having = (known: Known[], strings: string[]): Known[] =>
      known.filter(({ code }) => strings.length && strings.every((text) => code.some((piece) => piece.includes(text))));
    const old = having(oldLock, stringsIn(change.before));
    const now = having(newLock, stringsIn(change.after));
    const meet = (a: Known, b: Known): boolean =>
      a.selector !== b.selector &&
      a.route === b.route &&
      a.uses.some((use) => b.uses.some((other) => testOfUse(other) === testOfUse(use)));
    const isSame = (was: Known, { found }: Known): boolean => {
      const candidates = found.map((print, index) => ({ ref: String(index), print, visible: true, ancestors: [] }));
      return (
        'found' in identify(was, was.count > 1 ? candidates : candidates.slice(0, 1), { blind: false, testable: true })
      );
    };
    const changed = old.filter((was) => now.some((entry) => meet(was, entry)));
    return changed.length > 0 && changed.every((was) => now.some((entry) => meet(was, entry) && isSame(was, entry)));
  };
}
