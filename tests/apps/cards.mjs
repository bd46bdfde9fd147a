import { randomUUID } from 'node:crypto';
import { content, html, json, page, redirect, serve } from './serve.mjs';

/** Runs in the page. The list starts empty and comes late, and nothing has a role, a label or a telling class. */
function client() {
  const $ = (selector) => document.querySelector(selector);
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const icon = (name, onclick) => make('button', { onclick }, make('i', { className: `glyph glyph-${name}` }, '•'));
  const api = (path, method, body) =>
    fetch(`/api/chores${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });

  function card({ id, title }) {
    const name = make('div', { className: 'font-bold' }, title);
    const edit = () => {
      const onkeydown = ({ key }) =>
        key === 'Enter' &&
        api(`/${id}`, 'PATCH', { title: input.value })
          .then(() => input.remove())
          .then(load);
      const input = make('input', { value: title, onkeydown });
      name.replaceWith(input);
      input.focus();
    };
    const star = make('a', { href: `/chores/${id}/star` }, '☆');
    const remove = () => api(`/${id}`, 'DELETE').then(load);
    return make('div', { className: 'flex p-4 border' }, name, star, icon('pencil', edit), icon('trash', remove));
  }

  async function load() {
    const chores = await (await api(`?q=${encodeURIComponent($('[placeholder^=Search]').value)}`)).json();
    // The late first load must not take away a card that is being edited.
    if ($('.space-y-2 input')) return;
    $('.space-y-2').replaceChildren(...(chores.length ? chores.map(card) : ['Nothing here']));
  }

  const title = $('[placeholder^=What]');
  title.after(icon('plus', () => api('', 'POST', { title: title.value }).then(load)));
  $('[placeholder^=Search]').oninput = () => setTimeout(load, 250);
  setTimeout(load, 250);
}

export function start({ port } = {}) {
  const chores = ['Sweep the yard', 'Oil the gate', 'Paint the shed'].map((title) => ({ id: randomUUID(), title }));
  const state = { chores, ignoresSearch: false };
  const find = ({ id }) => chores.find((chore) => chore.id === id);
  const routes = {
    'GET /': () =>
      page(
        'Chores',
        html`<input placeholder="Search chores" />
          <div class="flex"><input placeholder="What is to be done?" /></div>
          <div class="space-y-2"><div>Nothing here</div></div>
          <script src="/client.js"></script>`,
      ),
    'GET /client.js': () => content('text/javascript', `(${client})()`),
    'GET /api/chores': ({ query }) =>
      json(chores.filter(({ title }) => state.ignoresSearch || title.includes(query.get('q')))),
    'POST /api/chores': ({ data }) => {
      chores.push({ id: randomUUID(), title: data.title });
      return json(chores.at(-1));
    },
    'PATCH /api/chores/:id': ({ params, data }) => json(Object.assign(find(params), { title: data.title })),
    'DELETE /api/chores/:id': ({ params }) => json(chores.splice(chores.indexOf(find(params)), 1)),
    'GET /chores/:id/star': ({ params }) => {
      find(params).starred = true;
      return redirect('/');
    },
  };
  return serve({ port, state, routes });
}
