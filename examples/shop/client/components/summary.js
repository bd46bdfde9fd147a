import { h } from '../dom.js';
import { formatMoney } from '../format.js';
import { TAX_PERCENT } from '../totals.js';

export function summary({ subtotal, shipping, tax, total }, ...extras) {
  const row = (term, value) => h('div', {}, h('dt', {}, term), h('dd', {}, value));
  return h(
    'section',
    { class: 'panel summary', 'aria-labelledby': 'summary-title' },
    h('h2', { id: 'summary-title' }, 'Summary'),
    h(
      'dl',
      {},
      row('Subtotal', formatMoney(subtotal)),
      row('Shipping', shipping === 0 ? 'Free' : formatMoney(shipping)),
      row(`Tax (${TAX_PERCENT}%)`, formatMoney(tax)),
      row('Total', formatMoney(total)),
    ),
    extras,
  );
}
