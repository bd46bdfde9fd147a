import { show } from '../trace/show';
import { NOTHING, partsOf, type Site, type Value } from '../trace/value';
import { showLink, takesOnlySelector, type Link } from './locator';

/** The smallest piece of source that changed, in both versions. */
export interface Piece {
  before: string;
  after: string;
  site?: Site;
}

/** The innermost values that differ. It goes into a constant or a parameter as long as the code around is the same. */
export function changedValues(before: Value, after: Value, outer: Value[] = []): [before: Value, after: Value][] {
  if (outer.includes(after) || show(before) === show(after)) return [];
  const [old, now] = [partsOf(before), partsOf(after)];
  const isSameCode = before.site?.source === after.site?.source && old.length === now.length;
  const inner = isSameCode
    ? old.flatMap((part, index) => changedValues(part, now[index] ?? NOTHING, [...outer, after]))
    : [];
  return inner.length > 0 && inner.every(([, value]) => value.site) ? inner : [[before, after]];
}

export function changedPieces(before: Link[], after: Link[]): Piece[] {
  const [old, now] = [before.map(showLink), after.map(showLink)];
  const shortest = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === now[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === now.at(-1 - end)) end++;
  if (old.length === now.length) return before.flatMap((link, index) => inLink(link, after[index] ?? link));
  // A call that was only added or removed is shown with its neighbour.
  if (start + end === shortest) {
    if (start > 0) start--;
    else if (end > 0) end--;
  }
  const [removed, added] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  const site = (added.find((link) => !old.includes(showLink(link))) ?? added.at(-1))?.site;
  return [{ before: removed.map(sourceOf).join('.'), after: added.map(sourceOf).join('.'), site }];
}

function inLink(before: Link, after: Link): Piece[] {
  if (showLink(before) === showLink(after)) return [];
  const whole = [{ before: sourceOf(before), after: sourceOf(after), site: after.site }];
  if (before.method !== after.method || before.args.length !== after.args.length || after.method === 'entry')
    return whole;
  const changed = before.args.map((arg, index) => changedValues(arg, after.args[index] ?? NOTHING));
  const isSelectorAlone = takesOnlySelector(after) && changed.slice(1).flat().length === 0;
  if (!isSelectorAlone && sourceOf(before) !== sourceOf(after)) return whole;
  return changed
    .flat()
    .map(([old, now]) => ({ before: sourceOfValue(old), after: sourceOfValue(now), site: now.site ?? after.site }));
}

function sourceOf(link: Link): string {
  return link.site?.source ?? showLink(link);
}

function sourceOfValue(value: Value): string {
  return value.site && !value.site.file.endsWith('.json') ? value.site.source : show(value);
}
