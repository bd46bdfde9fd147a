import { html, json, page, serve } from './serve.mjs';

export function start({ port } = {}) {
  const state = {
    books: [
      { id: 1, title: 'The Salt Road', blurb: 'A carter crosses the marsh one last time.' },
      { id: 2, title: 'Winter Bees', blurb: 'What a hive does when nothing flowers.' },
      { id: 3, title: 'Small Harbours', blurb: 'Twelve walks along a quiet coast.' },
    ],
    fees: [
      { reason: 'Late return', amount: 2 },
      { reason: 'Lost card', cost: 5 },
    ],
    member: { name: 'Sam Reed', since: 2021 },
  };

  const bookList = (books) =>
    html`<ul>
      ${books.map(({ id, title }) => html`<li><a href="/books/${id}">${title}</a></li>`)}
    </ul>`;

  const routes = {
    'GET /': () =>
      screen(
        'Town library',
        html` <p>Borrow up to five books at a time.</p>
          <p><a href="/report">Annual report</a></p>
          <p><a href="/events">Upcoming events</a></p>`,
      ),
    'GET /books': ({ query }) => {
      const wanted = query.get('q') ?? '';
      const books = state.books.filter(({ title }) => title.toLowerCase().includes(wanted.toLowerCase()));
      return screen(
        'Books',
        html` <form role="search">
            <label>Title <input type="search" name="q" value="${wanted}" /></label><button>Search</button>
          </form>
          ${books.length > 0 ? bookList(books) : html`<p>No books match.</p>`}`,
      );
    },
    'GET /books/:id': ({ params }) => {
      const book = state.books.find(({ id }) => id === Number(params.id));
      return book ? screen(book.title, html`<p>${book.blurb}</p>`) : screen('No such book', '', 404);
    },
    'GET /about': () =>
      screen(
        'About',
        html`<details>
          <summary>Opening hours</summary>
          <p>Weekdays, nine to five.</p>
        </details>`,
      ),
    'GET /docs': () =>
      screen(
        'Developer guide',
        html` <p>
            A lookup returns <code>undefined</code> for an unknown book, and <code>NaN</code> for a fee that is not set.
          </p>
          <pre><code>library.find('missing'); // undefined</code></pre>
          <p>
            In JavaScript a missing property is undefined, and adding it to a number gives NaN, so check your input
            first.
          </p>`,
      ),

    'GET /report': () => screen('Internal Server Error', html`<p>The report could not be built.</p>`, 500),
    'GET /api/availability': () => json({ message: 'The shelf index is offline.' }, 500),
    'GET /availability': () =>
      screen(
        'Availability',
        html` <button id="check">Check availability</button>
          <p role="status" id="result"></p>
          <script>
            document.getElementById('check').onclick = async () => {
              const { count = 0 } = await (await fetch('/api/availability')).json();
              document.getElementById('result').textContent = count + ' books are on the shelf.';
            };
          </script>`,
      ),
    'GET /suggestions': () =>
      screen(
        'Suggestions',
        html` <button id="suggest">Suggest a book</button>
          <p role="status" id="result"></p>
          <script>
            const suggestions = [];
            document.getElementById('suggest').onclick = () => {
              document.getElementById('result').textContent = suggestions[0].title;
            };
          </script>`,
      ),
    'GET /fees': () =>
      screen(
        'Fees',
        html` <ul>
            ${state.fees.map(({ reason }) => html`<li>${reason}</li>`)}
          </ul>
          <p>Total: ${state.fees.reduce((sum, fee) => sum + fee.amount, 0)}</p>`,
      ),
    'GET /membership': () =>
      screen(
        'Membership',
        html` <div role="tablist" aria-label="Membership">
            <button role="tab" aria-selected="true">Card</button>
            <button role="tab" aria-selected="false">Profile</button>
            <button role="tab" aria-selected="false">Loans</button>
          </div>
          <div role="tabpanel" aria-label="Card" data-name="${state.member.name}">
            Member since ${state.member.since}
          </div>
          <script>
            const tabs = document.querySelectorAll('[role=tab]');
            const panel = document.querySelector('[role=tabpanel]');
            const texts = {
              Card: panel.textContent,
              Profile: 'Hello, ' + panel.dataset.firstName,
              Loans: 'You have no books on loan.',
            };
            for (const tab of tabs) {
              tab.onclick = () => {
                for (const other of tabs) other.ariaSelected = other === tab;
                panel.ariaLabel = tab.innerText;
                panel.textContent = texts[tab.innerText];
              };
            }
          </script>`,
      ),
  };
  return serve({ port, state, routes });
}

const NAVIGATION = {
  '/': 'Home',
  '/books': 'Books',
  '/availability': 'Availability',
  '/suggestions': 'Suggestions',
  '/fees': 'Fees',
  '/membership': 'Membership',
  '/docs': 'Developer guide',
  '/about': 'About',
};

function screen(title, body, status) {
  const links = Object.entries(NAVIGATION).map(([href, label]) => html`<a href="${href}">${label}</a>`);
  return page(
    title,
    html`<nav aria-label="Main">${links}</nav>
      <main>
        <h1>${title}</h1>
        ${body}
      </main>`,
    status,
  );
}
