import { h } from '../dom.js';
import { navigate, withQuery } from '../navigation.js';
import { inputField } from './field.js';

export function searchForm(query, ...filters) {
  function onsubmit(event) {
    event.preventDefault();
    navigate(withQuery({ ...Object.fromEntries(new FormData(event.target)), page: '' }));
  }

  function onchange(event) {
    if (event.target.matches('select')) event.currentTarget.requestSubmit();
  }

  return h(
    'form',
    { role: 'search', class: 'toolbar', onsubmit, onchange },
    inputField('Search products', 'q', { type: 'search', value: query.get('q') }),
    h('button', { type: 'submit' }, 'Search'),
    filters,
  );
}
