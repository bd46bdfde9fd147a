import { api, storage } from './api.mjs';
import { contactsView } from './contacts.mjs';
import { controlsView } from './controls.mjs';
import { button, h, link } from './dom.mjs';
import { embedsView } from './embeds.mjs';
import { itemsView, itemView } from './items.mjs';
import { startLiveFooter } from './live-footer.mjs';
import { phrasesView, phraseView } from './phrases.mjs';
import { openSignIn, signOutButton } from './sign-in.mjs';

const textView = (title, text) => () => [h('h1', {}, title), h('p', {}, text)];
const views = {
  '/': textView('Dashboard', 'Everything is running.'),
  '#/contacts': contactsView,
  '#/controls': controlsView,
  '#/embeds': embedsView,
  '#/team': textView('Team', 'Four people make the widgets.'),
  '?items': itemsView,
  '?phrases': phrasesView,
  '?phrase': phraseView,
  '?history': textView('History', 'It began in a shed.'),
};
let latestVisit = 0;

function currentView() {
  const query = new URLSearchParams(location.search);
  if (location.pathname.startsWith('/items/')) return itemView(location.pathname.slice('/items/'.length));
  const key = location.hash || (query.has('view') ? `?${query.get('view')}` : '/');
  return (views[key] ?? textView('Not found', 'There is no such page.'))(query);
}

function navigation() {
  return h(
    'nav',
    { 'aria-label': 'Main' },
    link('/', 'Dashboard'),
    link('/#/contacts', 'Contacts'),
    link('/#/controls', 'Controls'),
    link('/#/embeds', 'Embeds'),
    link('/?view=items', 'Items'),
    link('/?view=phrases', 'Phrases'),
    h(
      'div',
      { class: 'menu' },
      h('span', {}, 'Company'),
      h('ul', {}, h('li', {}, link('/#/team', 'Team')), h('li', {}, link('/?view=history', 'History'))),
    ),
    signOutButton(render),
  );
}

async function render() {
  const visit = ++latestVisit;
  const signedIn = storage.getItem('token') && (await api('GET', '/me')).ok;
  const content = signedIn ? await currentView() : textView('Widget works', 'Sign in to see your widgets.')();
  if (visit !== latestVisit) return;
  document
    .querySelector('header')
    .replaceChildren(signedIn ? navigation() : button('Sign in', () => openSignIn(render)));
  document.querySelector('main').replaceChildren(...content);
}

addEventListener('click', (event) => {
  const anchor = event.target.closest('a[href]');
  if (!anchor || anchor.hash) return;
  event.preventDefault();
  history.pushState(null, '', anchor.href);
  render();
});
// Following a hash link fires this too.
addEventListener('popstate', render);
startLiveFooter();
render();
