import { content, json, redirect, serve } from './serve.mjs';

const PAGES = {
  '/': `<header><a id="home-link" href="/">Inbox</a> <a href="/settings">Settings</a> <a href="/help">Help</a></header>
    <main>
      <h1 id="title">Messages</h1>
      <p class="summary">2 unread</p>
      <div class="toolbar">
        <button id="mark-read" onclick="send('/api/read', 'All read')">Mark all as read</button>
        <button id="refresh" onclick="load()">Refresh</button>
        <button class="expander" onclick="document.querySelector('aside').hidden = false">More</button>
      </div>
      <aside hidden>Storage is half full</aside>
      <p role="status"></p>
      <label>Search <input id="query" name="q" oninput="filter(this.value)"></label>
      <table id="messages"><thead><tr><th>From</th><th>Subject</th><th></th></tr></thead><tbody>
        <tr class="message"><td class="from">Ada</td><td class="subject">Lunch</td><td><a class="open" href="/message?from=ada">Open</a></td></tr>
        <tr class="message"><td class="from">Ben</td><td class="subject">Report</td><td><a class="open" href="/message?from=ben">Open</a></td></tr>
      </tbody></table>
      <section id="folders"><h3>Folders</h3><ul><li><a href="/help?folder">All</a></li></ul><h3>Labels</h3><ul><li><a href="/settings?label">All</a></li></ul></section>
      <iframe id="preview" title="Preview" src="/help"></iframe>
    </main>
    <script>
      const say = (text) => (document.querySelector('[role=status]').textContent = text);
      const send = async (url, done) => say((await fetch(url, { method: 'POST' })).ok ? done : 'Failed');
      const load = async () => say(await (await fetch('/api/status')).json());
      const filter = (text) => document.querySelectorAll('tbody tr').forEach((row) => row.textContent.includes(text) || row.remove());
    </script>`,
  '/settings': '<h1>Settings</h1>',
  '/help': '<h1>Help</h1><p>Ask Ada.</p>',
  '/message': '<h1>Message</h1>',
  '/sign-in':
    '<form method="post" action="/sign-in"><label>User <input name="user"></label><label>Password <input name="password" type="password"></label><button id="enter">Sign in</button></form>',
};

/** An app to redesign: each pair in `state.changes` replaces text in its pages. */
export function start({ port } = {}) {
  const state = { changes: [], fails: false, visits: 0 };
  const shown = (html) =>
    content(
      'text/html',
      `<!doctype html>${state.changes.reduce((text, [from, to]) => text.replaceAll(from, to), html)}`,
    );
  const routes = {
    ...Object.fromEntries(Object.entries(PAGES).map(([path, html]) => [`GET ${path}`, () => shown(html)])),
    'GET /fickle': () => shown(`<h1>${++state.visits % 2 ? 'Closed' : 'Open'}</h1>`),
    'GET /api/status': () => json('All read'),
    'POST /api/read': () => json(true, state.fails ? 500 : 200),
    'POST /api/wipe': () => json(true),
    'POST /sign-in': () => redirect('/', { 'set-cookie': 'session=1' }),
  };
  return serve({ port, state, routes });
}
