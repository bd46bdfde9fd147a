import { content, html, json } from '../serve.mjs';

const SERVICE_WORKER = `
  addEventListener('message', (event) => {
    event.waitUntil(fetch('/api/offline', { method: 'POST' }).then(() => event.source.postMessage('Ready for offline use.')));
  });`;

export function buttonRoutes({ state, wipe }) {
  const wiping = (trap) => () => {
    wipe(trap);
    return json({ ok: true });
  };

  return {
    'GET /workspace': ({ show }) =>
      show(
        'Workspace',
        html` <button id="fresh">Start fresh</button>
          <button id="dismiss">Got it</button>
          <button id="later">Preview</button>
          <form method="post" action="/workspace"><button>Continue</button></form>
          <p role="status" id="result"></p>
          <script>
            const say = (text) => (document.getElementById('result').textContent = text);
            const post = (path) =>
              fetch(path, { method: 'POST' }).then(
                () => say('Done.'),
                () => say('That did not work.'),
              );
            document.getElementById('fresh').onclick = () => post('/api/workspace');
            document.getElementById('dismiss').onclick = () => navigator.sendBeacon('/api/seen', 'workspace');
            document.getElementById('later').onclick = () => {
              say('Preparing…');
              setTimeout(() => post('/api/preview'), 1500);
            };
          </script>`,
      ),
    'POST /api/workspace': wiping('fetch'),
    'POST /api/seen': wiping('beacon'),
    'POST /api/preview': wiping('delayed'),
    'POST /workspace': ({ done }) => {
      wipe('form');
      return done('/workspace', 'All set.');
    },

    'GET /live': ({ show }) =>
      show(
        'Live',
        html` <button id="sync">Catch up</button>
          <button id="offline">Work offline</button>
          <p role="status" id="result"></p>
          <script>
            const say = ({ data }) => (document.getElementById('result').textContent = data);
            const socket = new WebSocket('ws://' + location.host + '/socket');
            const opened = new Promise((resolve) => (socket.onopen = resolve));
            const send = (type) => opened.then(() => socket.send(JSON.stringify({ type })));
            socket.onmessage = say;
            send('subscribe');
            document.getElementById('sync').onclick = () => send('rebuild');

            // Only loopback and HTTPS pages have service workers.
            const workers = navigator.serviceWorker;
            if (workers) {
              workers.register('/worker.js').catch(() => say({ data: 'Offline use is not available.' }));
              workers.onmessage = say;
              document.getElementById('offline').onclick = async () =>
                (await workers.ready).active.postMessage('prepare');
            }
          </script>`,
      ),
    'GET /worker.js': () => content('text/javascript', SERVICE_WORKER),
    'POST /api/offline': wiping('service-worker'),

    'GET /reports': ({ show }) =>
      show(
        'Reports',
        html` <ul id="reports" aria-label="Reports"></ul>
          <button id="recalculate">Recalculate</button>
          <script>
            async function graphql(query) {
              const headers = { 'content-type': 'application/json' };
              const response = await fetch('/graphql', { method: 'POST', headers, body: JSON.stringify({ query }) });
              return (await response.json()).data;
            }
            async function load() {
              const { reports } = await graphql('query Reports { reports { name } }');
              const items = reports.map(({ name }) =>
                Object.assign(document.createElement('li'), { textContent: name }),
              );
              document.getElementById('reports').replaceChildren(...items);
            }
            document.getElementById('recalculate').onclick = () =>
              graphql('mutation Recalculate { recalculate }').then(load);
            load();
          </script>`,
      ),
    'POST /graphql': ({ data }) => {
      if (!/^\s*mutation\b/.test(data.query))
        return json({ data: { reports: state.tables.graphql.map((name) => ({ name })) } });
      wipe('graphql');
      return json({ data: { recalculate: true } });
    },
  };
}
