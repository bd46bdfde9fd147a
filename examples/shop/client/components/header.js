import { cartCount } from '../cart.js';
import { h, setChildren } from '../dom.js';
import { navigate } from '../navigation.js';
import { currentUser, signOut } from '../session.js';
import { showNotice } from './notice.js';

const count = h('span', { class: 'badge' });

export function showCartCount() {
  count.textContent = cartCount();
}

export function showHeader() {
  const user = currentUser();
  showCartCount();
  setChildren(
    document.querySelector('header'),
    h('a', { class: 'brand', href: '/' }, 'Fernhill'),
    h(
      'nav',
      { 'aria-label': 'Main' },
      link('/', 'Catalogue'),
      user && [link('/orders', 'Orders'), link('/admin/products', 'Admin')],
      link('/cart', 'Cart ', count),
    ),
    user
      ? [h('span', { class: 'muted' }, user.name), h('button', { type: 'button', onclick: leave }, 'Sign out')]
      : link('/sign-in', 'Sign in'),
  );
}

function link(href, ...label) {
  return h('a', { href, 'aria-current': location.pathname === href && 'page' }, label);
}

async function leave() {
  try {
    await signOut();
    navigate('/sign-in', { notice: 'You have signed out.' });
  } catch (error) {
    showNotice(error.message);
  }
}
