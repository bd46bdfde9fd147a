import { FACT, type PageNote, type ProbeKind } from './order';

/** A mutant that has run this long with no pause has made a loop endless. */
const LONGEST_BURST_MS = 2000;
const HITS_BETWEEN_LOOKS = 10_000;

const soon = queueMicrotask.bind(window);
const now = performance.now.bind(performance);

function isPlain(value: unknown): boolean {
  return value === null || !['object', 'function', 'symbol'].includes(typeof value);
}

function factsOf(left: unknown, right: unknown): number {
  const [a, b] = [left, right] as [number, number];
  // Comparing objects would call code of the app's.
  const mayBeEqual = !isPlain(left) || !isPlain(right) || (a <= b && a >= b);
  return (
    FACT.truthy |
    (mayBeEqual ? FACT.equal : 0) |
    (typeof right === 'number' && typeof left !== 'string' ? FACT.numbers : 0) |
    (right === 0 ? 0 : FACT.notZero) |
    (right === 1 ? 0 : FACT.notOne)
  );
}

function listenToProbes(): void {
  const known: number[][] = [];
  const lefts: unknown[][][] = [];
  const hits: Extract<PageNote, { hits: unknown }>['hits'] = [];
  window.__achillesProbe = (script: number, probe: number, kind: ProbeKind, value: unknown): unknown => {
    if (kind === 'left') {
      ((lefts[script] ??= [])[probe] ??= []).push(value);
      return value;
    }
    const facts = kind === 'right' ? factsOf(lefts[script]?.[probe]?.pop(), value) : value ? FACT.truthy : FACT.falsy;
    const ofScript = (known[script] ??= []);
    if (!(facts & ~(ofScript[probe] ?? 0)) || !window.__achillesRun.on) return value;
    ofScript[probe] = (ofScript[probe] ?? 0) | facts;
    // Before the task ends, since the page may be on its way out.
    if (hits.push([script, probe, facts]) === 1) soon(() => window.__achillesRun.note({ hits: hits.splice(0) }));
    return value;
  };
}

function listenToMutant(applied: (id: string) => void): void {
  let burst: { began: number; hits: number } | undefined;
  window.__achillesMutant = (id): boolean => {
    if (!window.__achillesRun.on) return false;
    applied(id);
    if (!burst) soon(() => (burst = undefined));
    burst ??= { began: now(), hits: 0 };
    if (++burst.hits % HITS_BETWEEN_LOOKS === 0 && now() - burst.began > LONGEST_BURST_MS)
      throw new Error('Endless loop');
    return true;
  };
}

/** A script that was changed no longer has the hash that a loader may ask for. */
function ignoreIntegrity(): void {
  for (const { prototype } of [HTMLScriptElement, HTMLLinkElement])
    Object.defineProperty(prototype, 'integrity', { set: () => undefined });
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its receiver below
  const { setAttribute } = Element.prototype;
  HTMLScriptElement.prototype.setAttribute = HTMLLinkElement.prototype.setAttribute = function (name, value) {
    if (name.toLowerCase() !== 'integrity') setAttribute.call(this, name, value);
  };
}

export function serveChangedScripts(applied: (id: string) => void): void {
  listenToProbes();
  listenToMutant(applied);
  ignoreIntegrity();
}
