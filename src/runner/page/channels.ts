import { isHeartbeatMessage } from '../../guard/heartbeat';
import { now, report, wrap } from './report';

const MOST_PUSHES_TOLD = 200;
/** A development server's own socket, by its address or protocol, or by its greeting. */
const HOT_RELOAD = /\bvite-|hmr|sockjs-node|livereload|browser-sync|ng-cli-ws|^\{"type":"(hot|liveReload)"\}$/;
/** How long a push may take to answer a write, where no call of the green run waited for one. */
const LONGEST_ANSWER_MS = 2000;

const open = new Set<WebSocket | EventSource>();
let workers = 0;
let sentAt = -Infinity;
let unsent = 0;

export const pushes = { arrivedAt: -Infinity };

/** Each message waits for the guard's word, and they keep their order. */
function guardSending(): void {
  let queue: Promise<unknown> = Promise.resolve();
  wrap(WebSocket.prototype, 'send', (send, [data], self) => {
    const { url, readyState } = self as WebSocket;
    if (readyState !== WebSocket.OPEN || !open.has(self as WebSocket)) return send(data);
    const isText = typeof data === 'string';
    if (!isHeartbeatMessage(data)) sentAt = now();
    if ((isHeartbeatMessage(data) || !isText) && !unsent) return send(data);
    const released = isText ? report({ type: 'send', url, data }) : true;
    unsent++;
    queue = queue.then(async () => (await released) && send(data)).finally(() => unsent--);
    return undefined;
  });
  wrap(WebSocket.prototype, 'close', (close, args) =>
    unsent ? void queue.then(() => close(...args)) : close(...args),
  );
}

export function watchChannels(): void {
  let told = 0;
  const arrived = (event: Event): void => {
    const { data, target } = event as MessageEvent<unknown>;
    if (typeof data === 'string' && data.startsWith('{"type"') && data.length < 25 && HOT_RELOAD.test(data))
      open.delete(target as WebSocket);
    if (isHeartbeatMessage(data) || !open.has(target as WebSocket)) return;
    pushes.arrivedAt = now();
    if (told++ < MOST_PUSHES_TOLD) void report({ type: 'push' });
  };
  for (const name of ['WebSocket', 'EventSource'] as const) {
    wrap(window, name, (make, args) => {
      const channel = make(...args) as WebSocket | EventSource;
      if (!HOT_RELOAD.test(args.join())) open.add(channel);
      (channel as EventTarget).addEventListener('message', arrived);
      return channel;
    });
  }
  // An event stream may name its events.
  wrap(EventSource.prototype, 'addEventListener', (add, args) => {
    if (!['open', 'error', 'message'].includes(String(args[0]))) add(args[0], arrived);
    return add(...args);
  });
  for (const name of ['Worker', 'SharedWorker'] as const)
    wrap(window, name, (make, args) => (workers++, make(...args)));
  guardSending();
}

/** What the page may still hear from outside. A server may answer a write with a push. */
export function awaitedMessage(sinceWriteMs: number): string | undefined {
  if (workers) return 'a worker';
  const live = [...open].filter((channel) => channel.readyState !== channel.CLOSED);
  if (live.some((channel) => channel.readyState === channel.CONNECTING)) return 'a connection';
  const askedAt = Math.max(sentAt, now() - sinceWriteMs);
  return live.length && askedAt > Math.max(pushes.arrivedAt, now() - LONGEST_ANSWER_MS, 0) ? 'a push' : undefined;
}
