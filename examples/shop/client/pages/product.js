import { api } from '../api.js';
import { addToCart } from '../cart.js';
import { inputField } from '../components/field.js';
import { showNotice } from '../components/notice.js';
import { productArt } from '../components/product-art.js';
import { tabs } from '../components/tabs.js';
import { h } from '../dom.js';
import { formatMoney } from '../format.js';
import { MAX_QUANTITY } from '../quantity.js';
import { FREE_SHIPPING_FROM_CENTS, SHIPPING_CENTS } from '../totals.js';

export async function productPage({ id }) {
  const product = await api('GET', `/products/${id}`);
  const shipping = `Shipping costs ${formatMoney(SHIPPING_CENTS)}, and is free on orders of ${formatMoney(FREE_SHIPPING_FROM_CENTS)} or more.`;

  function onsubmit(event) {
    event.preventDefault();
    const added = addToCart(product.id, event.target.elements.quantity.valueAsNumber);
    showNotice(
      added > 0
        ? `Added ${added} × ${product.name} to your cart.`
        : `You can order at most ${MAX_QUANTITY} of each product.`,
    );
  }

  return h(
    'article',
    { class: 'product' },
    productArt(product),
    h(
      'div',
      {},
      h('a', { href: `/?${new URLSearchParams({ category: product.category })}` }, product.category),
      h('h1', {}, product.name),
      h('p', { class: 'price' }, formatMoney(product.priceCents)),
      h(
        'form',
        { class: 'toolbar', onsubmit },
        inputField('Quantity', 'quantity', { type: 'number', value: 1, min: 1, max: MAX_QUANTITY, required: true }),
        h('button', { type: 'submit', class: 'primary' }, 'Add to cart'),
      ),
      tabs('Product information', [
        { key: 'description', title: 'Description', content: product.description || 'No description yet.' },
        { key: 'shipping', title: 'Shipping', content: shipping },
        { key: 'returns', title: 'Returns', content: 'Send it back unused within 30 days for a full refund.' },
      ]),
    ),
  );
}
