import { h } from '../dom.js';

export function emptyState(message, linkUrl = '/', linkLabel = 'Browse the catalogue') {
  return h('div', { class: 'panel empty' }, h('p', {}, message), h('a', { href: linkUrl }, linkLabel));
}
