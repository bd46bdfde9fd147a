const HEARTBEAT = /^\d{0,2}$|\b(ping|pong|heartbeat|keep-?alive)\b/i;

/** Whether a socket's message only keeps the connection alive. Pages load this too, so it imports nothing. */
export function isHeartbeatMessage(data: unknown): boolean {
  return typeof data === 'string' && data.length < 120 && HEARTBEAT.test(data);
}
