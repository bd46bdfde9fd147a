import { groupBy } from '../../project/group-by';
import type { List } from '../view';
import { LONGEST_TEXT } from './describe';
import { loneRowAround, signatureOf, TABLE_ROW } from './rows';
import { ancestorsOf, holds, parentOf, refOf, textOf } from './tree';
import type { Found, Walk } from './walk';

/** A link that holds this many texts is the card of a record, not an entry of a menu. */
const PARTS_OF_A_CARD = 4;
const LINKS_OF_AN_INDEX = 8;

/** The way from a row down to one of its parts. */
function slotIn(row: Element, element: Element): string {
  const ancestors = ancestorsOf(element);
  const way = element === row ? [] : [element, ...ancestors.slice(0, Math.max(0, ancestors.indexOf(row)))];
  return way.map((at) => `${at.localName}${[...(at.parentNode?.children ?? [])].indexOf(at)}`).join('<');
}

/** One control, or only buttons: an entry of a menu, a tab, or a part of a toolbar. */
function isEntry(row: Element, parts: Found[]): boolean {
  if (row.matches(TABLE_ROW)) return false;
  if (row.matches('[role=tab], [role^=menuitem], [role=option]')) return true;
  const controls = new Set(parts.map(({ around }) => around.control));
  if (controls.has(undefined)) return parts.every(({ described }) => described.kind === 'field');
  return controls.size === 1 ? parts.length < PARTS_OF_A_CARD : parts.every(({ described }) => !described.href);
}

/** Many links into one folder are records, although each row is a single link. */
function isIndex(links: (string | undefined)[]): boolean {
  const paths = links.map((href) => href?.replace(/^\w+:\/\/[^/]+|\/?(\?.*)?$/g, '') ?? '');
  const folders = new Set(paths.map((path) => path.slice(0, path.lastIndexOf('/'))));
  return new Set(paths).size >= LINKS_OF_AN_INDEX && folders.size === 1 && !folders.has('');
}

function addLoneRows({ found, lists }: Walk, rowText: RegExp): void {
  for (const { element, described, around } of found) {
    const row = !around.rows.length && !described.message && rowText.test(described.text) && loneRowAround(element);
    if (!row) continue;
    lists.push({ rows: [row], around });
    for (const other of found) if (holds(row, other.element)) other.around = { ...other.around, rows: [row] };
  }
}

/** Decides which of the nested rows each element belongs to, and returns the lists that are left. */
export function assignRows(walk: Walk, rowText: RegExp): List[] {
  addLoneRows(walk, rowText);
  const memberships = walk.found.flatMap((part) => part.around.rows.map((row) => ({ row, part })));
  const partsOf = new Map(
    [...groupBy(memberships, ({ row }) => row)].map(([row, all]) => [row, all.map(({ part }) => part)]),
  );
  const entries = new Set([...partsOf].filter(([row, parts]) => isEntry(row, parts)).map(([row]) => row));
  const isRecord = (row: Element): boolean =>
    !entries.has(row) && (row.matches(TABLE_ROW) || (partsOf.get(row)?.length ?? 0) > 1);
  const listOf = new Map(walk.lists.flatMap((list, index) => list.rows.map((row) => [row, index] as const)));

  const used = new Set<Element>();
  for (const { element, described, around } of walk.found) {
    // Tags or buttons that repeat inside a card are parts of the card, but the groups of a menu are no cards.
    const inMenu = around.region === 'navigation' || described.role === 'tab';
    const row = (inMenu ? around.rows.at(-1) : around.rows.findLast(isRecord)) ?? around.rows[0];
    const siblings = described.inColumnHeader ? 'columns' : refOf(parentOf(element) ?? element).split('-')[1];
    described.group = row ? `${listOf.get(row)}:${slotIn(row, element)}` : `${siblings}:${element.localName}`;
    described.row = row && refOf(row);
    if (row) used.add(row);
  }
  const lists = walk.lists.flatMap(({ rows, around: { region, dialog } }) => {
    const kept = rows.filter((row) => used.has(row));
    if (!kept[0]) return [];
    const described = kept.map((row) => ({
      ref: refOf(row),
      text: textOf(row).slice(0, 2 * LONGEST_TEXT),
      classes: [...row.classList],
    }));
    const simple =
      kept.filter((row) => entries.has(row)).length > kept.length / 2 &&
      (region === 'navigation' || !isIndex(kept.map((row) => partsOf.get(row)?.[0]?.described.href)));
    return [{ signature: signatureOf(kept[0]), region, dialog, simple, rows: described }];
  });
  const records = new Set(lists.flatMap(({ simple, rows }) => (simple ? [] : rows.map(({ ref }) => ref))));
  for (const { described } of walk.found) described.inData = records.has(described.row ?? '') || undefined;
  return lists;
}
