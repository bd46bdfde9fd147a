import { api } from './api.mjs';
import { h, link } from './dom.mjs';

export async function itemsView(query) {
  const { items, page, pageCount } = (await api('GET', `/items?page=${Number(query.get('page') ?? 1)}`)).data;
  return [
    h('h1', {}, 'Items'),
    h(
      'ul',
      { 'aria-label': 'Items' },
      items.map(({ slug, name }) => h('li', {}, link(`/items/${slug}`, name))),
    ),
    h(
      'nav',
      { 'aria-label': 'Pagination' },
      page > 1 && link(`/?view=items&page=${page - 1}`, 'Previous'),
      h('span', {}, `Page ${page} of ${pageCount}`),
      page < pageCount && link(`/?view=items&page=${page + 1}`, 'Next'),
    ),
  ];
}

export async function itemView(slug) {
  const { ok, data } = await api('GET', `/items/${slug}`);
  if (!ok) return [h('h1', {}, data.message)];
  return [h('h1', {}, data.name), h('p', {}, `Weighs ${data.grams} grams.`), link('/?view=items', 'All items')];
}
