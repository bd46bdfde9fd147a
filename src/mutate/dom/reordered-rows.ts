import { textOf } from '../../element/page/tree';
import { rowsBeside } from '../../runner/page/target';
import { checks, readsText, type DomOperator } from './operator';

/** For each list, its texts as they were left. */
const reversed = new WeakMap<Node, string>();

export const reorderedRows: DomOperator = {
  name: 'reordered-rows',
  meet: (call, { list }) =>
    list && list.rows > 1
      ? {
          path: list.path,
          what: `The rows of ${list.name} are in reverse order.`,
          advice: 'If the order matters, assert the texts of all rows: toHaveText([…]).',
          warrants: checks(call) && (call.count > 1 || list.relation === 'holds'),
          odds: readsText(call) && call.count > 1 ? 0.6 : 0.03,
        }
      : undefined,
  apply(row, applied) {
    const rows = rowsBeside(row);
    const list = row.parentNode as ParentNode;
    const [before, after] = [rows, rows.toReversed()].map((order) => JSON.stringify(order.map(textOf)));
    if (before === after || reversed.get(list) === before) return;
    const end = rows.at(-1)?.nextSibling ?? null;
    for (const moved of rows.toReversed()) list.insertBefore(moved, end);
    reversed.set(list, after ?? '');
    applied();
  },
};
