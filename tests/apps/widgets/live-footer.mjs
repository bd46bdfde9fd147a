import { api } from './api.mjs';

// Shorter than the 500 ms of quiet that counts as network-idle.
const POLL_MS = 400;

export function startLiveFooter() {
  const show = (id, text) => (document.getElementById(id).textContent = text);
  const tick = () => show('clock', new Date().toLocaleTimeString('en-GB'));
  const poll = () =>
    api('GET', '/status').then(
      ({ data }) => show('polled', `Load ${data.load}%`),
      () => show('polled', 'Offline'),
    );
  tick();
  setInterval(tick, 1000);
  setInterval(poll, POLL_MS);
  new EventSource('/api/events').onmessage = ({ data }) => show('streamed', `Heartbeat ${data}`);
}
