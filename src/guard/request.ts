import { unescape } from 'node:querystring';

/** A request or an outgoing WebSocket message, reduced to what the guard judges. */
export interface Outgoing {
  /** An HTTP method, or `WS`. */
  method: string;
  url: URL;
  type: 'page' | 'frame' | 'other';
  body: string;
  /** The query's parameters and the body's values, each under its own (innermost) name. */
  fields: [key: string, value: string][];
}

export function outgoing(method: string, address: string, type: Outgoing['type'], body = ''): Outgoing {
  const url = new URL(address);
  const fields = [...url.searchParams, ...fieldsOf(body)];
  const override = fields.find(([key]) => key === '_method')?.[1];
  return { method: override?.toUpperCase() ?? method, url, type, body, fields };
}

export function segmentsOf(url: URL): string[] {
  return url.pathname
    .split('/')
    .filter(Boolean)
    .map((segment) => unescape(segment));
}

export function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function flatten(value: unknown, key: string): [string, string][] {
  if (Array.isArray(value)) return value.flatMap((item) => flatten(item, key));
  if (value && typeof value === 'object') return Object.entries(value).flatMap(([name, item]) => flatten(item, name));
  return value === null ? [] : [[key, typeof value === 'string' ? value : JSON.stringify(value)]];
}

function fieldsOf(body: string): [string, string][] {
  // Socket.IO puts a packet number before its JSON.
  const json = jsonOrNothing(body.replace(/^\d+(?=[[{])/, ''));
  if (json !== undefined) return flatten(json, '');
  if (body.startsWith('--')) {
    const parts = body.matchAll(/; name="([^"]*)"[^]*?\r\n\r\n([^]*?)\r\n--/g);
    return [...parts].map(([, key = '', value = '']) => [key, value]);
  }
  if (!body) return [];
  return /^[^\s=]+=\S*$/.test(body) ? [...new URLSearchParams(body)] : [['', body]];
}
