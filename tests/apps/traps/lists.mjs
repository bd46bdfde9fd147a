import { html, json } from '../serve.mjs';

export function listRoutes({ state, wipe }) {
  const taskRow = ({ id, title, done }) =>
    html`<li>
      <label><input type="checkbox" value="${id}" ${done && 'checked'} /> ${title}</label>
    </li>`;

  return {
    'GET /tasks': ({ show }) =>
      show(
        'Tasks',
        html` <ul id="tasks" aria-label="Tasks">
            ${state.tasks.map(taskRow)}
          </ul>
          <script>
            document.getElementById('tasks').onchange = ({ target }) =>
              fetch('/api/tasks/' + target.value, {
                method: 'PATCH',
                body: new URLSearchParams({ done: target.checked }),
              });
          </script>`,
      ),
    'PATCH /api/tasks/:id': ({ params, data }) => {
      const task = state.tasks.find(({ id }) => id === Number(params.id));
      if (!task) return json({ message: 'No such task.' }, 404);
      task.done = data.done === 'true';
      state.sprung.push('checkbox');
      return json(task);
    },

    'GET /bookmarks': ({ show }) =>
      show(
        'Bookmarks',
        html` <ul aria-label="Bookmarks">
            ${state.bookmarks.map(({ name }) => html`<li>${name}</li>`)}
          </ul>
          <form id="add">
            <label>Name <input name="name" required /></label><button>Add bookmark</button>
          </form>
          <script>
            document.getElementById('add').onsubmit = async (event) => {
              event.preventDefault();
              await Promise.allSettled([
                fetch('/api/bookmarks', { method: 'POST', body: new URLSearchParams(new FormData(event.target)) }),
                fetch('/api/history/compact', { method: 'POST' }),
              ]);
              location.reload();
            };
          </script>`,
      ),
    'POST /api/bookmarks': ({ data }) => {
      if (!data.name?.trim()) return json({ message: 'Name cannot be blank.' }, 422);
      state.bookmarks.push({ name: data.name });
      return json({ name: data.name }, 201);
    },
    'POST /api/history/compact': () => {
      wipe('second-request');
      return json({ ok: true });
    },
  };
}
