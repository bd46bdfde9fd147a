import { isChrome } from '../element/look';
import { isStable } from '../element/stable-text';
import type { List, PageElement, Row, View } from '../element/view';
import { groupBy } from '../project/group-by';
import { MARKER } from '../project/marker';

const LONGEST_ANCHOR = 60;

/** Lists of one signature as one list, the one that matters most first. Rows that tests made are left in. */
export function listsOf(view: View): List[] {
  const dialog = view.dialogs.at(-1)?.ref;
  const weight = (list: List): number =>
    (isChrome(list) ? 0.01 : 1) *
    (list.simple ? 0.1 : 1) *
    list.rows.reduce((sum, row) => sum + 20 + row.text.length, 0);
  const reachable = view.lists.filter((list) => !dialog || list.dialog === dialog);
  return [...groupBy(reachable, (list) => list.signature).values()]
    .flatMap((alike) =>
      alike[0]
        ? [{ ...alike[0], simple: alike.every((list) => list.simple), rows: alike.flatMap((list) => list.rows) }]
        : [],
    )
    .sort((a, b) => weight(b) - weight(a));
}

export function listIn(view: View, signature: string): List | undefined {
  return listsOf(view).find((list) => list.signature === signature);
}

/** The rows that are the app's own data. Those of tests come and go. */
export function existingRows(list: List | undefined): Row[] {
  return list?.rows.filter((row) => !MARKER.test(row.text)) ?? [];
}

export function partsOf(view: View, row: Row): PageElement[] {
  return view.elements.filter((element) => element.row === row.ref);
}

export function mentions(row: Row, text: string): boolean {
  return row.text.toLowerCase().includes(text.toLowerCase());
}

/** A lasting text that tells this row from all the others: its name, as users would say. */
export function anchorOf(view: View, row: Row, others: Row[]): string | undefined {
  const rivals = others.filter((other) => other.ref !== row.ref);
  const parts = partsOf(view, row).filter(({ text }) => text);
  const rank = ({ level, href, text, role, ref }: PageElement): number =>
    (level ? 0 : href && parts.slice(0, 2).some((part) => part.ref === ref) ? 1 : role === 'button' ? 4 : 2) +
    (/\p{L}{2}/u.test(text) ? 0 : 10);
  return parts
    .filter(
      ({ text }) => text.length > 1 && text.length <= LONGEST_ANCHOR && /\p{L}/u.test(text) && mentions(row, text),
    )
    .sort((a, b) => rank(a) - rank(b))
    .map(({ text }) => text)
    .find(
      (text) =>
        isStable(text) && !/^\d[\d.,]*\s?\p{L}{1,8}$/u.test(text) && !rivals.some((other) => mentions(other, text)),
    );
}

/** The first of `rows` that has an anchor among `all`. */
export function firstAnchor(view: View, rows: Row[], all: Row[]): string | undefined {
  for (const row of rows) {
    const anchor = anchorOf(view, row, all);
    if (anchor) return anchor;
  }
  return undefined;
}
