import { wrap } from './report';

/** The browser's own work that ends in a promise: where it is, and its methods. */
const SLOW_CALLS: Record<string, string> = {
  '': 'createImageBitmap',
  Response: 'json text blob arrayBuffer bytes formData',
  ReadableStreamDefaultReader: 'read',
  Blob: 'text arrayBuffer bytes',
  Scheduler: 'postTask yield',
  SubtleCrypto: 'digest encrypt decrypt sign verify deriveBits deriveKey generateKey importKey',
  Cache: 'match matchAll add addAll put delete keys',
  CacheStorage: 'open match',
  Clipboard: 'read readText write writeText',
  LockManager: 'request',
  HTMLImageElement: 'decode',
};

let unsettled = 0;

function until(target: EventTarget, ...endings: string[]): void {
  const ended = new AbortController();
  unsettled++;
  ended.signal.onabort = () => unsettled--;
  for (const type of endings) target.addEventListener(type, () => ended.abort(), { signal: ended.signal });
}

type Methods = Record<string, unknown> | undefined;

export function watchPromises(): void {
  const prototypeOf = (name: string): Methods =>
    (Reflect.get(window, name) as { prototype: Methods } | undefined)?.prototype;
  for (const [owner, methods] of Object.entries(SLOW_CALLS)) {
    for (const method of methods.split(' ')) {
      wrap(owner ? prototypeOf(owner) : (window as unknown as Methods), method, (call, args) => {
        const promise = call(...args) as Promise<unknown>;
        unsettled++;
        return promise.finally(() => unsettled--);
      });
    }
  }
  const withEvents: [string, string, string[]][] = [
    ['IDBFactory', 'open deleteDatabase', ['success', 'error']],
    ['IDBDatabase', 'transaction', ['complete', 'abort']],
    ['FileReader', 'readAsText readAsDataURL readAsArrayBuffer', ['loadend']],
  ];
  for (const [owner, methods, endings] of withEvents) {
    for (const method of methods.split(' ')) {
      wrap(prototypeOf(owner), method, (call, args, self) => {
        const result = call(...args);
        until((result ?? self) as EventTarget, ...endings);
        return result;
      });
    }
  }
}

export function hasUnsettledWork(): boolean {
  return unsettled > 0;
}
