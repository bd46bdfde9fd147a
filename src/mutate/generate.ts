import type { Observation, ObservedCall, Rewrite } from '../runner/observe';
import type { SuiteTest } from '../runner/suite';
import { aimAtElements } from './dom/aim';
import { gather, type Aim, type Mutant } from './mutant';
import { aimAtRequests } from './network/aim';
import { aimAtScripts, type Running } from './script/aim';
import { Catalogue } from './script/catalogue';
import { coverageOf, ownPieces } from './script/coverage';
import { changeScripts } from './script/served';

export interface Generated {
  mutants: Mutant[];
  unreached: Aim['mutant'][];
}

/** Makes mutants from what the green run shows. Of each test it keeps only what aiming needs. */
export class Generator {
  private readonly catalogue = new Catalogue();
  private readonly seen = new Map<string, Running & { calls: ObservedCall[]; aims: Aim[] }>();

  readonly rewrite: Rewrite = ({ sent }, response) =>
    changeScripts(sent.url, response, (served) => this.catalogue.probed(served));

  add({ id }: SuiteTest, observation: Observation): void {
    const coverage = coverageOf(observation);
    const bundles = this.catalogue.scripts.filter(({ mixed, number }) => mixed && coverage.has(number));
    this.seen.set(id, {
      id,
      coverage,
      ownPieces: new Map(bundles.map((script) => [script.number, ownPieces(script, observation)])),
      calls: observation.calls,
      aims: aimAtRequests(id, observation),
    });
  }

  generate(inOrder: SuiteTest[]): Generated {
    const tests = inOrder.flatMap(({ id }) => this.seen.get(id) ?? []);
    const { reached, unreached } = aimAtScripts(this.catalogue, tests);
    this.seen.clear();
    return {
      mutants: [...gather(aimAtElements(tests)), ...gather(tests.flatMap(({ aims }) => aims)), ...reached],
      unreached,
    };
  }
}
