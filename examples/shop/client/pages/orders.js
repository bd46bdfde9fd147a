import { api } from '../api.js';
import { emptyState } from '../components/empty-state.js';
import { table } from '../components/table.js';
import { h } from '../dom.js';
import { formatDate, formatMoney } from '../format.js';

export async function ordersPage() {
  const orders = await api('GET', '/orders');
  const rows = orders.map(({ id, placedAt, address, totals }) => [
    h('a', { href: `/orders/${id}` }, `Order ${id}`),
    formatDate(placedAt),
    address.name,
    formatMoney(totals.total),
  ]);
  return [
    h('h1', {}, 'Your orders'),
    rows.length === 0
      ? emptyState('You have not ordered anything yet.')
      : table('Orders', ['Order', 'Placed', 'Recipient', 'Total'], rows),
  ];
}
