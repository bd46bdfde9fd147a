import { api } from '../api.js';
import { summary } from '../components/summary.js';
import { table } from '../components/table.js';
import { h } from '../dom.js';
import { formatDate, formatMoney } from '../format.js';
import { lineTotal } from '../totals.js';

export async function orderPage({ id }) {
  const { placedAt, address, lines, totals } = await api('GET', `/orders/${id}`);
  const rows = lines.map((line) => [
    line.name,
    formatMoney(line.priceCents),
    line.quantity,
    formatMoney(lineTotal(line)),
  ]);
  return [
    h('a', { href: '/orders' }, 'All orders'),
    h('h1', {}, `Order ${id}`),
    h('p', { class: 'muted' }, `Placed on ${formatDate(placedAt)}`),
    h(
      'div',
      { class: 'columns' },
      h(
        'div',
        { class: 'stack' },
        table('Items', ['Product', 'Price', 'Quantity', 'Amount'], rows),
        h(
          'section',
          { class: 'panel' },
          h('h2', {}, 'Delivery address'),
          [address.name, address.street, `${address.city} ${address.zip}`, address.email].map((line) =>
            h('div', {}, line),
          ),
        ),
      ),
      summary(totals),
    ),
  ];
}
