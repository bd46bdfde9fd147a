import { h } from '../dom.js';

/** The first cell of each row is that row's header. */
export function table(label, columns, rows) {
  const row = ([first, ...rest]) =>
    h(
      'tr',
      {},
      h('th', { scope: 'row' }, first),
      rest.map((cell) => h('td', {}, cell)),
    );
  return h(
    'div',
    { class: 'panel table' },
    h(
      'table',
      { 'aria-label': label },
      h(
        'thead',
        {},
        h(
          'tr',
          {},
          columns.map((column) => h('th', { scope: 'col' }, column)),
        ),
      ),
      h('tbody', {}, rows.map(row)),
    ),
  );
}
