import { h } from '../dom.js';
import { withQuery } from '../navigation.js';

export function pager({ page, pageCount }) {
  if (pageCount === 1) return null;
  return h(
    'nav',
    { class: 'pager', 'aria-label': 'Pagination' },
    page > 1 && h('a', { href: withQuery({ page: page - 1 }), rel: 'prev' }, 'Previous'),
    h('span', {}, `Page ${page} of ${pageCount}`),
    page < pageCount && h('a', { href: withQuery({ page: page + 1 }), rel: 'next' }, 'Next'),
  );
}
