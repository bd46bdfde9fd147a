import { isChrome } from '../element/look';
import { elementName } from '../element/names';
import type { List, PageElement, Row, View } from '../element/view';
import type { Step, Target } from '../plan/plan';
import { groupBy } from '../project/group-by';
import type { Selector } from '../repository/address';
import { isOrdered } from '../steps/order';
import { nounIn, rowsTarget, targetFor, wordsIn } from './aim';
import type { RowChange, Screen } from './app-map';
import { calledIn } from './controls';
import { anchorOf, existingRows, listIn, listsOf, mentions, partsOf } from './lists';
import type { Visitor } from './visitor';

/** Rows past these are not compared: a test names one row of each sort. */
const MOST_COMPARED = 40;

/** What was done to the list. */
export interface Cause {
  control?: PageElement;
  sorts?: boolean;
  /** The text that was searched for. Then any list may be the one that answers, a menu too. */
  term?: string;
}

export function checkRow(target: Target, row: string, present: boolean): Step {
  return { action: present ? 'verifyPresence' : 'verifyAbsence', target, row };
}

/** The texts of each column: the parts that stand at the same place in every row. */
function columnsOf(view: View, list: List): Map<string, PageElement[]> {
  const rows = new Set(list.rows.map((row) => row.ref));
  const cells = view.elements.filter((at) => at.row && rows.has(at.row) && at.text && !at.hasMoreText);
  return groupBy(cells, (at) => at.group.replace(/^\d+:/, ''));
}

async function sorting(
  visitor: Visitor,
  before: View,
  old: List,
  now: List,
  screen: Screen,
  { control }: Cause,
): Promise<Pick<RowChange, 'checks' | 'direction'> | undefined> {
  const earlier = columnsOf(before, old);
  const texts = (cells: PageElement[] = []): string[] => cells.map(({ text }) => text);
  const variety = (cells: PageElement[]): number => new Set(texts(cells)).size;
  for (const [slot, cells] of [...columnsOf(visitor.view, now)].sort(([, a], [, b]) => variety(b) - variety(a))) {
    if (control?.inColumnHeader && cells[0]?.column !== control.column) continue;
    const direction = (['asc', 'desc'] as const).find(
      (way) => isOrdered(texts(cells), way) && !isOrdered(texts(earlier.get(slot)), way),
    );
    if (!direction || cells.length < now.rows.length / 2) continue;
    const name = (selector: Selector): string =>
      elementName(
        control?.inColumnHeader
          ? calledIn(before, control)
          : wordsIn(selector.css ? selector : (selector.within ?? selector)),
        'column',
      );
    const refs = cells.map(({ ref }) => ref);
    const target = await targetFor(visitor, refs, { page: screen.page, name }, { purpose: 'read', list: true });
    if (target) return { direction, checks: [{ action: 'verifyListOrder', target, args: [direction] }] };
  }
  return undefined;
}

/** The rows of `list` with an anchor, each with whether `other` still shows it. */
function compare(
  view: View,
  list: List | undefined,
  otherView: View,
  other: Row[],
): { row: Row; anchor: string; stays: boolean }[] {
  return existingRows(list)
    .slice(0, MOST_COMPARED)
    .flatMap((row) => {
      const anchor = anchorOf(view, row, list?.rows ?? []);
      if (!anchor) return [];
      // One of the two scans may have seen the same element and not have taken it for a row.
      const part = partsOf(view, row).find(({ text }) => text === anchor);
      const unmoved = otherView.elements.some(({ ref, text }) => ref === part?.ref && text === anchor);
      return [{ row, anchor, stays: unmoved || other.some((candidate) => mentions(candidate, anchor)) }];
    });
}

/** How an action changed the rows of a list, if it did. The screen must know the list's entry where no row is left. */
export async function rowChange(
  visitor: Visitor,
  before: View,
  screen: Screen,
  cause: Cause,
): Promise<RowChange | undefined> {
  const { view } = visitor;
  const { term, sorts } = cause;
  const lists = listsOf(before);
  for (const old of term ? lists : lists.filter((list) => !isChrome(list)).slice(0, 1)) {
    const now = listIn(view, old.signature);
    if (!now && !screen.lists.has(old.signature)) continue;
    const earlier = compare(before, old, view, now?.rows ?? []);
    const later = compare(view, now, before, old.rows);
    const gone = earlier.filter(({ stays }) => !stays);
    const came = later.filter(({ stays }) => !stays);
    const reordered = earlier.map(({ anchor }) => anchor).join() !== later.map(({ anchor }) => anchor).join();
    const target = reordered && (await rowsTarget(visitor, screen, old.signature));
    if (!target) continue;
    const noun = nounIn(target);
    const sorted =
      now && (sorts || (!gone.length && !came.length)) && (await sorting(visitor, before, old, now, screen, cause));
    if (sorted) return { effect: 'sorted', noun, ...sorted };
    if (!gone.length && !came.length) continue;

    // Rows that other tests add push those at the edges of a page on to the next.
    const shown = term
      ? later.find(({ row }) => mentions(row, term))
      : (came[Math.floor((came.length - 1) / 2)] ?? later[0]);
    if (term && later.length && !shown) continue;
    // A list that is being loaded has no rows, so the absence is judged after the presence.
    const checks = [
      ...(shown ? [checkRow(target, shown.anchor, true)] : []),
      ...gone.slice(0, 1).map(({ anchor }) => checkRow(target, anchor, false)),
    ];
    return { effect: !gone.length ? 'extended' : came.length ? 'replaced' : 'narrowed', noun, checks };
  }
  return undefined;
}
