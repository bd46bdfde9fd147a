import { api } from '../api.js';
import { cartLines, dropDiscontinued, emptyCart } from '../cart.js';
import { checkoutErrors } from '../checkout-rules.js';
import { emptyState } from '../components/empty-state.js';
import { inputField } from '../components/field.js';
import { form } from '../components/form.js';
import { summary } from '../components/summary.js';
import { h } from '../dom.js';
import { navigate } from '../navigation.js';
import { totalsOf } from '../totals.js';

export async function checkoutPage() {
  const products = await api('GET', '/products');
  dropDiscontinued(products);
  const lines = cartLines(products);
  if (lines.length === 0) return [h('h1', {}, 'Checkout'), emptyState('Your cart is empty.')];

  async function submit(address) {
    const items = lines.map(({ productId, quantity }) => ({ productId, quantity }));
    const order = await api('POST', '/orders', { ...address, items });
    emptyCart();
    navigate(`/orders/${order.id}`, { replace: true, notice: 'Thank you! Your order has been placed.' });
  }

  const fields = [
    inputField('Full name', 'name', { autocomplete: 'name', required: true }),
    inputField('Email', 'email', { type: 'email', autocomplete: 'email', required: true }),
    inputField('Street address', 'street', { autocomplete: 'address-line1', required: true }),
    inputField('City', 'city', { autocomplete: 'address-level2', required: true }),
    inputField('ZIP code', 'zip', { autocomplete: 'postal-code', inputmode: 'numeric', required: true }),
  ];
  return [
    h('h1', {}, 'Checkout'),
    h(
      'div',
      { class: 'columns' },
      form({
        label: 'Delivery address',
        fields,
        submitLabel: 'Place order',
        cancelUrl: '/cart',
        validate: checkoutErrors,
        submit,
      }),
      summary(totalsOf(lines), h('p', { class: 'muted' }, 'You pay on delivery.')),
    ),
  ];
}
