import { api } from '../api.js';
import { CATEGORIES } from '../categories.js';
import { emptyState } from '../components/empty-state.js';
import { selectField } from '../components/field.js';
import { pager } from '../components/pager.js';
import { productArt } from '../components/product-art.js';
import { searchForm } from '../components/search-form.js';
import { h } from '../dom.js';
import { formatCount, formatMoney } from '../format.js';
import { pageOf } from '../paging.js';
import { searchProducts } from '../search.js';
import { SORT_ORDERS, sortProducts } from '../sorting.js';

const PAGE_SIZE = 12;

export async function cataloguePage({ query }) {
  const products = await api('GET', '/products');
  const matches = searchProducts(products, { text: query.get('q'), category: query.get('category') });
  const shown = pageOf(sortProducts(matches, query.get('sort')), query.get('page'), PAGE_SIZE);
  const categories = [{ value: '', label: 'All categories' }, ...CATEGORIES.map((value) => ({ value, label: value }))];

  return [
    h('h1', {}, 'Catalogue'),
    h('p', { class: 'muted' }, 'Well-made things for the house and garden.'),
    searchForm(
      query,
      selectField('Category', 'category', { options: categories, selected: query.get('category') }),
      selectField('Sort by', 'sort', { options: SORT_ORDERS, selected: query.get('sort') }),
    ),
    matches.length === 0
      ? emptyState('No products match your search.', '/', 'Show all products')
      : [
          h('p', { class: 'muted' }, formatCount(matches.length, 'product')),
          h('ul', { class: 'cards', 'aria-label': 'Products' }, shown.items.map(productCard)),
          pager(shown),
        ],
  ];
}

function productCard(product) {
  return h(
    'li',
    { class: 'card' },
    productArt(product),
    h('h2', {}, h('a', { href: `/products/${product.id}` }, product.name)),
    h('p', { class: 'muted' }, product.category),
    h('p', { class: 'price' }, formatMoney(product.priceCents)),
  );
}
