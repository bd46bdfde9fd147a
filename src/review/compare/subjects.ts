import { show } from '../trace/show';
import { NOTHING, object, partsOf, without, type Site, type Value } from '../trace/value';
import { asLocator, escapesOf, isEscape, showLink, textsOf, type Link } from './locator';
import { changedPieces, changedValues } from './pieces';

export interface LocatorChange {
  /** The POSIX path, relative to the project's root, of the file in which the changed code stands. */
  file: string;
  before: string;
  after: string;
}

export type IsSameElement = (change: LocatorChange) => boolean;

/** A change to what an assertion looks at, which may make it prove less. */
export interface Difference {
  kind: 'value' | 'text' | 'looser' | 'element';
  before: string;
  after: string;
  site?: Site;
}

export interface Circumstances {
  isSameElement: IsSameElement;
  passesOnNothing: boolean;
  /** The number of matches matters, so no locator is simply stricter than another. */
  counts?: boolean;
}

export function differences(before: Value, after: Value, circumstances: Circumstances): Difference[] {
  if (show(before) === show(after)) return [];
  const [old, now] = [asLocator(before), asLocator(after)];
  if (old.links.length > 0 && now.links.length > 0) {
    return [...differences(old.root, now.root, circumstances), ...inLocator(old.links, now.links, circumstances)];
  }
  const [oldParts, newParts] = [partsOf(before), partsOf(after)];
  if (outline(before) === outline(after) && oldParts.length === newParts.length && oldParts.length > 0) {
    return oldParts.flatMap((part, index) => differences(part, newParts[index] ?? NOTHING, circumstances));
  }
  return [{ kind: 'value', before: show(before), after: show(after), site: changedValues(before, after)[0]?.[1].site }];
}

/** A value without its parts. A text or an object counts as a whole. */
function outline(value: Value): string {
  if (value.kind === 'member') return `.${value.name}`;
  if (value.kind === 'operation') return value.operator;
  return ['call', 'array', 'promise'].includes(value.kind) ? value.kind : show(value);
}

function inLocator(
  before: Link[],
  after: Link[],
  { isSameElement, passesOnNothing, counts }: Circumstances,
): Difference[] {
  const pieces = changedPieces(before, after);
  const [first] = pieces;
  if (!first) return [];
  const gainsCall = after.filter(isEscape).length > before.filter(isEscape).length;
  if (gainsCall || escapesOf(after) > escapesOf(before)) return [{ kind: 'looser', ...first }];
  const added = textsOf(after);
  for (const { text, exact } of textsOf(before)) {
    const index = added.findIndex((each) => each.text === text);
    if (index < 0) return [{ kind: 'text', ...first }];
    const [kept] = added.splice(index, 1);
    if (kept?.exact !== exact && exact !== passesOnNothing) return [{ kind: 'looser', ...first }];
  }
  if (added.length > 0 && passesOnNothing) return [{ kind: 'text', ...first }];
  if (!passesOnNothing && !counts && isOnlyStricter(before, after)) return [];
  return pieces
    .filter(({ site, before, after }) => !site || !isSameElement({ file: site.file, before, after }))
    .map((piece) => ({ kind: 'element', ...piece }));
}

/** Without a last `.first()`, or with `exact`, the locator must find what it found before or fail. */
function isOnlyStricter(before: Link[], after: Link[]): boolean {
  const last = before.at(-1);
  const kept =
    last && ['first', 'or', 'list'].includes(last.method) && after.length < before.length
      ? before.slice(0, -1)
      : before;
  const inexact = (links: Link[]): string =>
    links
      .map(({ method, args }) =>
        showLink({
          method,
          args: args.map((arg) => without(arg, 'exact')).filter((arg) => show(arg) !== show(object())),
        }),
      )
      .join('.');
  return inexact(kept) === inexact(after);
}
