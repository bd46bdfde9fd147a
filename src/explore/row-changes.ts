import { elementName, labelOf } from '../element/names';
import type { List, PageElement, Row, View } from '../element/view';
import type { Step, Target } from '../plan/plan';
import { groupBy } from '../project/group-by';
import { isOrdered } from '../steps/order';
import { rowsTarget, targetFor, wordsIn } from './aim';
import type { RowChange, Screen } from './app-map';
import { anchorOf, existingRows, firstAnchor, listIn, listsOf, mentions } from './lists';
import type { Visitor } from './visitor';

/** Rows past these are not compared: a test names one row of each sort. */
const MOST_COMPARED = 40;

export function checkRow(target: Target, row: string, present: boolean): Step {
  return { action: present ? 'verifyPresence' : 'verifyAbsence', target, row };
}

/** The texts of each column: the parts that stand at the same place in every row. */
function columnsOf(view: View, list: List): Map<string, PageElement[]> {
  const rows = new Set(list.rows.map((row) => row.ref));
  const cells = view.elements.filter((at) => at.row && rows.has(at.row) && at.text);
  return groupBy(cells, (at) => at.group.replace(/^\d+:/, ''));
}

async function sorting(
  visitor: Visitor,
  before: View,
  old: List,
  now: List,
  screen: Screen,
  control?: PageElement,
): Promise<RowChange | undefined> {
  const earlier = columnsOf(before, old);
  const texts = (cells: PageElement[] = []): string[] => cells.map(({ text }) => text);
  for (const [slot, cells] of columnsOf(visitor.view, now)) {
    if (control?.inColumnHeader && cells[0]?.column !== control.column) continue;
    const direction = (['asc', 'desc'] as const).find(
      (way) => isOrdered(texts(cells), way) && !isOrdered(texts(earlier.get(slot)), way),
    );
    if (!direction || cells.length < Math.min(3, now.rows.length)) continue;
    const name = (selector: Parameters<typeof wordsIn>[0]): string =>
      elementName(control?.inColumnHeader ? labelOf(control) : wordsIn(selector.within ?? selector), 'column');
    const target = await targetFor(
      visitor,
      cells.map(({ ref }) => ref),
      { page: screen.page, name },
      { purpose: 'read', list: true },
    );
    if (target)
      return { effect: 'sorted', direction, checks: [{ action: 'verifyListOrder', target, args: [direction] }] };
  }
  return undefined;
}

/** The rows of `list` with an anchor, each with whether `other` still shows it. */
function compare(view: View, list: List | undefined, other: Row[]): { anchor: string; stays: boolean }[] {
  return existingRows(list)
    .slice(0, MOST_COMPARED)
    .flatMap((row) => {
      const anchor = anchorOf(view, row, list?.rows ?? []);
      return anchor ? [{ anchor, stays: other.some((candidate) => mentions(candidate, anchor)) }] : [];
    });
}

/** How an action changed the rows of a list, if it did. `from` must know the list's entry where no row is left. */
export async function rowChange(
  visitor: Visitor,
  before: View,
  from: Screen,
  to: Screen,
  control?: PageElement,
  sorts = false,
): Promise<RowChange | undefined> {
  const { view } = visitor;
  for (const old of listsOf(before)) {
    const now = listIn(view, old.signature);
    if (!now && (!from.lists.has(old.signature) || view.dialogs.length > before.dialogs.length)) continue;
    const earlier = compare(before, old, now?.rows ?? []);
    const later = compare(view, now, old.rows);
    const gone = earlier.filter(({ stays }) => !stays);
    const came = later.filter(({ stays }) => !stays);
    const reordered = earlier.map(({ anchor }) => anchor).join() !== later.map(({ anchor }) => anchor).join();
    if (now && reordered && (sorts || (!gone.length && !came.length))) {
      const sorted = await sorting(visitor, before, old, now, to, control);
      if (sorted) return sorted;
    }
    if (!gone.length && !came.length) continue;
    const target = from.lists.get(old.signature) ?? (await rowsTarget(visitor, to, old.signature));
    if (!target) continue;
    // Rows that other tests add push those at the edges of a page on to the next.
    const shown =
      came[Math.floor((came.length - 1) / 2)]?.anchor ?? firstAnchor(view, existingRows(now), now?.rows ?? []);
    const checks = [
      ...gone.slice(0, 1).map(({ anchor }) => checkRow(target, anchor, false)),
      ...(shown ? [checkRow(target, shown, true)] : []),
    ];
    // A list that is being loaded has no rows, so the absence is judged after the presence.
    const fewer = existingRows(now).length < existingRows(old).length;
    return {
      effect: !gone.length
        ? 'extended'
        : !came.length || (fewer && later.some(({ stays }) => stays))
          ? 'narrowed'
          : 'replaced',
      checks: checks.toReversed(),
    };
  }
  return undefined;
}
