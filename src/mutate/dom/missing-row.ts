import { textOf } from '../../element/page/tree';
import { SWITCHED } from '../../runner/page/api';
import { rowsBeside } from '../../runner/page/target';
import { checks, readsText, type DomOperator } from './operator';

/** The text of the row that this page lacks, however often the app draws it. */
let missing: string | undefined;

/** A framework that still counts on the row must not trip over its absence. */
function takeOut(row: Element): void {
  const list = row.parentNode as ParentNode;
  const gap = document.createComment('');
  const [removeChild, insertBefore] = [list.removeChild.bind(list), list.insertBefore.bind(list)];
  const standIn = <T extends Node | null>(node: T): T =>
    node === (row as Node) && gap.parentNode ? (gap as Node as T) : node;
  row.replaceWith(gap);
  list.removeChild = (child) => (removeChild(standIn(child)), child);
  list.insertBefore = (node, before) => insertBefore(standIn(node), standIn(before));
  addEventListener(SWITCHED, () => gap.replaceWith(row), { once: true });
}

export const missingRow: DomOperator = {
  name: 'missing-row',
  showsInText: true,
  meet: (call, { list }) =>
    list && {
      path: list.path,
      what: `A row of ${list.name} is missing.`,
      advice: 'Assert how many rows there are, with toHaveCount, or all their texts.',
      warrants: checks(call),
      odds: !checks(call)
        ? 0.1
        : call.count === 1 && list.relation === 'in'
          ? 0.85
          : readsText(call) || call.method === 'to.have.count'
            ? 0.7
            : 0.2,
    },
  apply(row, applied) {
    missing ??= textOf(row);
    for (const same of rowsBeside(row).filter((other) => textOf(other) === missing)) {
      takeOut(same);
      applied();
    }
  },
};
