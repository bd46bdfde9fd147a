import MagicString from 'magic-string';
import type { ProbeKind } from '../page/order';
import type { Site } from './sites';

// Each script gets its helper as a declaration at its end. That is hoisted, leaves a "use strict" first, and does
// nothing in a worker, which has no page script.

/** The code with a probe on each site, numbered as the sites are. */
export function withProbes(code: string, sites: Site[], script: number): string {
  const helper = `__achillesProbe${script}`;
  const wraps = sites.flatMap((site, probe) => {
    const around = ({ start, end }: Pick<Site, 'start' | 'end'>, kind: ProbeKind): { start: number; end: number; open: string; close: string } => ({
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

/** The code with one mutant, which asks the page each time whether it is on. */
export function withMutant(code: string, { start, end, code: changed }: Site): string {
  const mutated = ` __achillesIs(__achillesOn()?(${changed}):(${code.slice(start, end)}))`;
  const helpers = 'function __achillesIs(v){return v}function __achillesOn(){var m=globalThis.__achillesMutant;return m&&m()}';
  return `${code.slice(0, start)}${mutated}${code.slice(end)}\n;${helpers}`;
}
