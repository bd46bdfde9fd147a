import { api } from '../api.js';
import { cartLines, dropDiscontinued, removeFromCart, setQuantity } from '../cart.js';
import { emptyState } from '../components/empty-state.js';
import { showNotice } from '../components/notice.js';
import { summary } from '../components/summary.js';
import { table } from '../components/table.js';
import { h, setChildren } from '../dom.js';
import { formatMoney } from '../format.js';
import { MAX_QUANTITY } from '../quantity.js';
import { lineTotal, totalsOf } from '../totals.js';

export async function cartPage() {
  const products = await api('GET', '/products');
  const contents = h('div', { tabindex: -1 });

  function show() {
    const lines = cartLines(products);
    if (lines.length === 0) return setChildren(contents, emptyState('Your cart is empty.'));
    return setChildren(
      contents,
      h(
        'div',
        { class: 'columns' },
        table('Cart', ['Product', 'Price', 'Quantity', 'Amount', 'Actions'], lines.map(row)),
        summary(totalsOf(lines), h('a', { class: 'button primary', href: '/checkout' }, 'Go to checkout')),
      ),
    );
  }

  function row(line) {
    return [
      h('a', { href: `/products/${line.productId}` }, line.name),
      formatMoney(line.priceCents),
      quantitySelect(line),
      formatMoney(lineTotal(line)),
      h('button', { type: 'button', 'aria-label': `Remove ${line.name}`, onclick: () => remove(line) }, 'Remove'),
    ];
  }

  function quantitySelect({ productId, name, quantity }) {
    const id = `quantity-${productId}`;
    const choices = Array.from({ length: MAX_QUANTITY }, (_, index) => index + 1);
    function onchange(event) {
      setQuantity(productId, Number(event.target.value));
      show();
      document.getElementById(id)?.focus();
    }
    return h(
      'select',
      { id, 'aria-label': `Quantity of ${name}`, onchange },
      choices.map((choice) => h('option', { selected: choice === quantity }, choice)),
    );
  }

  function remove({ productId, name }) {
    removeFromCart(productId);
    show().focus();
    showNotice(`Removed ${name} from your cart.`);
  }

  dropDiscontinued(products);
  return [h('h1', {}, 'Your cart'), show()];
}
