import { gather, type Aim, type Fault, type Mutant } from '../mutant';
import { withPageScript } from '../page-script';
import type { Catalogue, Script } from './catalogue';
import type { Coverage } from './coverage';
import { changeScripts } from './served';
import type { Site } from './sites';

export interface Running {
  id: string;
  coverage: Coverage;
  /** For each mixed bundle, the pieces that this test showed to be the app's. */
  ownPieces: Map<number, number[]>;
}

/** Each mutant comes with the paths of the scripts that hold it. One that is inside a page has none. */
function faultOf(catalogue: Catalogue, mutants: Map<string, Set<string> | undefined>): Fault {
  const paths = new Set([...mutants.values()].flatMap((own) => [...(own ?? [])]));
  const hasInline = [...mutants.values()].some((own) => !own?.size);
  return {
    proof: 'page',
    job: {
      initScripts: withPageScript({ scripts: true }),
      scripts: [...paths].map((path) => `*${path.replace(/[*?\\]/g, '\\$&')}*`),
    },
    request: ({ request, sent, ofApp }) =>
      ofApp && (request.type === 'page' || paths.has(sent.url.pathname)) ? 'read' : undefined,
    response: ({ sent }, response) =>
      changeScripts(sent.url, response, async (served) =>
        served.inline && !hasInline ? undefined : catalogue.mutated(served, [...mutants.keys()]),
      ),
  };
}

function describe(site: Site, script: Script): Omit<Aim['mutant'], 'fault'> {
  const { id, operator, origin, originEnd, quote, what, advice } = site;
  return {
    id,
    family: 'script',
    operator,
    what: `\`${quote}\` ${what}.`,
    advice,
    neighbourhood: `${script.number} ${site.scope}`,
    clashesOn: `script ${script.number} ${site.scope}`,
    code: {
      start: { file: origin.file, line: origin.line, column: origin.column + 1 },
      end: { line: originEnd.line, column: originEnd.column + 1 },
      replacement: site.shown ?? site.code,
      source: origin.source,
      served: site.served && { ...site.served, what },
    },
  };
}

/** The mutants of the app's own code: those that some test ran, and those that none did. */
export function aimAtScripts(
  catalogue: Catalogue,
  tests: Running[],
): { reached: Mutant[]; unreached: Aim['mutant'][] } {
  const mutants = new Map<string, { mutant: Aim['mutant']; paths: Set<string>; reached: boolean }>();
  const aims: Aim[] = [];
  const together = (some: Pick<Mutant, 'id'>[]): Fault =>
    faultOf(catalogue, new Map(some.map(({ id }) => [id, mutants.get(id)?.paths])));
  const inOrder = catalogue.scripts.toSorted((a, b) =>
    (a.sites[0]?.origin.file ?? '').localeCompare(b.sites[0]?.origin.file ?? ''),
  );
  for (const script of inOrder) {
    const own = new Set(tests.flatMap(({ ownPieces }) => ownPieces.get(script.number) ?? []));
    const running = tests.filter(({ coverage }) => coverage.has(script.number));
    for (const [probe, site] of script.sites.entries()) {
      if (script.mixed && !own.has(site.piece)) continue;
      const paths = new Set<string>();
      const fresh = {
        mutant: { ...describe(site, script), together, fault: () => together([site]) },
        paths,
        reached: false,
      };
      const entry = mutants.get(site.id) ?? fresh;
      mutants.set(site.id, entry);
      if (script.path) entry.paths.add(script.path);
      for (const { id: test, coverage } of running) {
        const hit = coverage.get(script.number)?.get(probe);
        if (!hit) continue;
        const idle = !site.matters(hit.facts);
        entry.reached = true;
        aims.push({
          mutant: entry.mutant,
          warrants: site.makesSense?.(hit.facts) ?? true,
          cover: { test, odds: idle ? 0 : hit.odds, place: hit.place, idle },
        });
      }
    }
  }
  return {
    reached: gather(aims),
    unreached: [...mutants.values()].flatMap(({ mutant, reached }) => (reached ? [] : mutant)),
  };
}
