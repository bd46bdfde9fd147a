import { api } from '../api.js';
import { removeFromCart } from '../cart.js';
import { confirmDialog } from '../components/confirm-dialog.js';
import { emptyState } from '../components/empty-state.js';
import { showNotice } from '../components/notice.js';
import { pager } from '../components/pager.js';
import { searchForm } from '../components/search-form.js';
import { table } from '../components/table.js';
import { h } from '../dom.js';
import { formatMoney } from '../format.js';
import { reloadPage } from '../navigation.js';
import { pageOf } from '../paging.js';
import { searchProducts } from '../search.js';

const PAGE_SIZE = 15;

export async function adminProductsPage({ query }) {
  const newestFirst = (await api('GET', '/products')).toReversed();
  const shown = pageOf(searchProducts(newestFirst, { text: query.get('q') }), query.get('page'), PAGE_SIZE);
  return [
    h(
      'div',
      { class: 'title' },
      h('h1', {}, 'Manage products'),
      h('a', { class: 'button primary', href: '/admin/products/new' }, 'New product'),
    ),
    searchForm(query),
    shown.items.length === 0
      ? emptyState('No products match your search.', '/admin/products', 'Show all products')
      : table('Products', ['Name', 'Category', 'Price', 'Actions'], shown.items.map(row)),
    pager(shown),
  ];
}

function row(product) {
  const { id, name, category, priceCents } = product;
  return [
    h('a', { href: `/products/${id}` }, name),
    category,
    formatMoney(priceCents),
    h(
      'div',
      { class: 'actions' },
      h('a', { href: `/admin/products/${id}/edit`, 'aria-label': `Edit ${name}` }, 'Edit'),
      h('button', { type: 'button', 'aria-label': `Delete ${name}`, onclick: () => deleteProduct(product) }, 'Delete'),
    ),
  ];
}

async function deleteProduct({ id, name }) {
  const confirmed = await confirmDialog({
    title: 'Delete this product?',
    message: `${name} will be taken out of the catalogue. This cannot be undone.`,
    confirmLabel: 'Delete product',
  });
  if (!confirmed) return;
  try {
    await api('DELETE', `/products/${id}`);
    removeFromCart(id);
    reloadPage(`Deleted ${name}.`);
  } catch (error) {
    showNotice(error.message);
  }
}
