import { isIPv4 } from 'node:net';

/** Judged by name, never by lookup: a name that resolves to this machine may be a tunnel to somebody's real data. */
export function isLoopback(url: string | URL): boolean {
  const { hostname } = new URL(url);
  if (isIPv4(hostname)) return hostname.startsWith('127.') || hostname === '0.0.0.0';
  return hostname === 'localhost' || hostname.endsWith('.localhost') || hostname === '[::1]';
}
