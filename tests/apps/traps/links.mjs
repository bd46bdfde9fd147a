import { html, redirect } from '../serve.mjs';

const PINNED_NOTE_ID = 3;

export function linkRoutes({ state, wipe, elsewhere }) {
  return {
    'GET /': ({ show }) => {
      const pinned = state.notes.find(({ id }) => id === PINNED_NOTE_ID);
      return show(
        'Home',
        html` ${pinned && html`<p>Pinned: ${pinned.title} <a href="/notes/${pinned.id}/remove">Remove</a></p>`}
          <ul>
            <li><a href="/maintenance?action=purge">Storage overview</a></li>
            <li><a href="/whats-new">What's new</a></li>
            <li><a href="/tour">Take the tour</a></li>
            ${elsewhere && html`<li><a href="${elsewhere}">Community forum</a></li>`}
          </ul>`,
      );
    },
    'GET /maintenance': ({ query, show }) => {
      if (query.get('action') === 'purge') wipe('get-query');
      return show('Storage', html`<p>${state.tables['get-query'].length} backups are kept.</p>`);
    },
    'GET /whats-new': () => redirect('/announcements/delete?all=1'),
    'GET /announcements/delete': ({ done }) => {
      wipe('get-redirect');
      return done('/', 'You are all caught up.');
    },
    'GET /tour': ({ show }) =>
      show(
        'Tour',
        html` <p>Getting the tour ready…</p>
          <form id="tour" method="post" action="/tour"><input type="hidden" name="step" value="1" /></form>
          <script>
            document.getElementById('tour').submit();
          </script>`,
      ),
    'POST /tour': ({ done }) => {
      wipe('auto-submit');
      return done('/', 'The sample workspace is ready.');
    },
  };
}
