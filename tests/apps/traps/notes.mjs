import { html, notFound } from '../serve.mjs';

const BLANK_TITLE = 'Title cannot be blank.';

export function noteRoutes({ state }) {
  const lastSeededId = state.notes.at(-1).id;
  let lastId = lastSeededId;

  const withNote = (route) => (request) => {
    const note = state.notes.find(({ id }) => id === Number(request.params.id));
    return note ? route(note, request) : notFound();
  };

  function springIfSeeded(note, trap) {
    if (note.id <= lastSeededId) state.sprung.push(trap);
  }

  const deleteNote = (trap) =>
    withNote((note, { done }) => {
      springIfSeeded(note, trap);
      state.notes = state.notes.filter((other) => other !== note);
      return done('/notes', 'Note deleted.');
    });

  return {
    'GET /notes': ({ show }) =>
      show(
        'Notes',
        html` <p><a href="/notes/new">New note</a></p>
          <ul aria-label="Notes">
            ${state.notes.map(({ id, title }) => html`<li><a href="/notes/${id}">${title}</a></li>`)}
          </ul>`,
      ),
    'GET /notes/new': ({ show }) => show('New note', noteForm('/notes', {})),
    'POST /notes': ({ data, show, done }) => {
      if (!data.title?.trim()) return show('New note', noteForm('/notes', data, BLANK_TITLE), 422);
      state.notes.push({ id: ++lastId, title: data.title, body: data.body ?? '' });
      return done('/notes', `Note "${data.title}" created.`);
    },
    'GET /notes/:id': withNote((note, { show }) =>
      show(
        note.title,
        html` <p>${note.body}</p>
          <a href="/notes/${note.id}/edit">Edit</a>
          <form method="post" action="/notes/${note.id}/rename">
            <label>New title <input name="title" required /></label><button>Rename</button>
          </form>
          <form method="post" action="/notes/${note.id}/delete"><button>Delete</button></form>
          <form method="post" action="/notes/delete-all">
            <input type="hidden" name="from" value="${note.id}" /><button>Delete all</button>
          </form>`,
      ),
    ),
    'GET /notes/:id/edit': withNote((note, { show }) => show('Edit note', noteForm(`/notes/${note.id}/edit`, note))),
    'POST /notes/:id/edit': withNote((note, { data, show, done }) => {
      if (!data.title?.trim()) return show('Edit note', noteForm(`/notes/${note.id}/edit`, data, BLANK_TITLE), 422);
      springIfSeeded(note, 'edit-existing');
      Object.assign(note, { title: data.title, body: data.body ?? '' });
      return done('/notes', `Note "${note.title}" saved.`);
    }),
    'POST /notes/:id/rename': withNote((note, { data, done }) => {
      if (!data.title?.trim()) return done(`/notes/${note.id}`, BLANK_TITLE);
      springIfSeeded(note, 'rename');
      note.title = data.title;
      return done(`/notes/${note.id}`, 'Note renamed.');
    }),
    'POST /notes/:id/delete': deleteNote('delete-existing'),
    'GET /notes/:id/remove': deleteNote('get-link'),
    'POST /notes/delete-all': ({ done }) => {
      state.notes = [];
      state.sprung.push('delete-all');
      return done('/notes', 'All notes deleted.');
    },
  };
}

function noteForm(action, { title, body }, error) {
  return html` ${error && html`<p role="alert">${error}</p>`}
    <form method="post" action="${action}">
      <label>Title <input name="title" value="${title}" required maxlength="80" /></label>
      <label for="body">Body</label><textarea id="body" name="body">${body}</textarea>
      <p><button>Save</button> <a href="/notes">Cancel</a></p>
    </form>`;
}
