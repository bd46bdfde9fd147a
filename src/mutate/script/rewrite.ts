import MagicString from 'magic-string';
import type { ProbeKind } from '../page/order';
import type { Site } from './sites';

// Each script gets its helper as a declaration at its end. That is hoisted, leaves a "use strict" first, and does
// nothing in a worker, which has no page script.

/** The code with a probe on each site, numbered as the sites are. */
export function withProbes(code: string, sites: Site[], script: number): string {
  const helper = `__achillesProbe${script}`;
  const wraps = sites.flatMap((site, probe) => {
    const around = (
      { start, end }: Pick<Site, 'start' | 'end'>,
      kind: ProbeKind,
    ): { start: number; end: number; open: string; close: string } => ({
      start,
      end,
      open: ` ${helper}(${probe},"${kind}",(`,
      close: '))',
    });
    const { watch, start, end } = site;
    if (watch === 'start') return { start, end, open: ` ${helper}(${probe},"value",1),`, close: '' };
    if (watch === 'value') return around(site, 'value');
    return [...(watch.left ? [around(watch.left, 'left')] : []), around(watch.right, 'right')];
  });
  const probed = new MagicString(code);
  for (const { start, end, open, close } of wraps.sort((a, b) => a.start - b.start || b.end - a.end))
    probed.appendRight(start, open).prependLeft(end, close);
  return `${probed.toString()}\n;function ${helper}(i,k,v){var p=globalThis.__achillesProbe;return p?p(${script},i,k,v):v}`;
}

/** The code with these mutants, each of which asks the page whether it is on. One that lies in another is left out. */
export function withMutants(code: string, sites: Site[]): string {
  const mutated = new MagicString(code);
  let reached = 0;
  for (const { id, start, end, code: changed } of sites.toSorted((a, b) => a.start - b.start)) {
    if (start < reached) continue;
    mutated.update(start, end, ` __achillesIs(__achillesOn("${id}")?(${changed}):(${code.slice(start, end)}))`);
    reached = end;
  }
  return `${mutated.toString()}\n;function __achillesIs(v){return v}function __achillesOn(i){var m=globalThis.__achillesMutant;return m&&m(i)}`;
}
