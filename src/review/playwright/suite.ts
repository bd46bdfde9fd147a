import type { Node } from '@babel/types';
import { isCode } from '../../project/parse-code';
import { nameOf } from '../suite/imports';
import { suiteMembership } from '../suite/membership';
import { pageFinder, type PageFinder } from '../suite/repositories';
import type { Sources } from '../suite/sources';
import { construct, methodsOf } from '../trace/classes';
import { settle } from '../trace/promises';
import { NOTHING, START, unknown, type Call, type Of, type Value } from '../trace/value';
import type { TracedTest } from './traced-test';
import { PlaywrightWorld } from './world';

export interface SuiteFunction {
  isCalled: boolean;
  trace: () => TracedTest;
}

/** One version of a Playwright suite. Each file is traced afresh, as each runs in a worker of its own. */
export class Suite {
  readonly includes: (file: string) => boolean;
  readonly #findPage: PageFinder;
  readonly #called = new Set<Node>();
  readonly #loaded = new Set<string>();

  constructor(readonly sources: Sources) {
    this.includes = suiteMembership(sources);
    this.#findPage = pageFinder(sources);
  }

  tests(file: string): TracedTest[] {
    if (!this.includes(file)) return [];
    const { tracer, tests } = this.#open(file);
    const traced = tests.traceDeclared();
    if (traced.length > 0) for (const loaded of tracer.scopes.keys()) this.#loaded.add(loaded);
    for (const node of tracer.entered) this.#called.add(node);
    return traced.map((test) => ({ ...test, file }));
  }

  defaultExport(file: string): Value {
    const { tracer } = this.#open(file);
    const exports = tracer.open(file);
    const named = tracer.member(exports, 'default', { site: { file, line: 1, source: '' }, flow: START });
    return named === NOTHING ? exports : named;
  }

  /** The functions and methods at the top of a file, by name. `isCalled` speaks of the tests traced so far. */
  functions(file: string): Map<string, SuiteFunction> {
    // A page object in JavaScript needs no import, and the app's own code that a spec imports has no page.
    const drivesPage = this.#loaded.has(file) && this.sources.files.get(file)?.includes('page.');
    if (!isCode(file) || !(this.includes(file) || drivesPage)) return new Map();
    const world = this.#open(file);
    const bindings = [...(world.tracer.scopes.get(file)?.bindings ?? [])];
    const values = [
      ...bindings.map(([name, { read }]) => [name, read()] as const),
      ['exports', world.tracer.open(file)] as const,
    ];
    const found = new Map<string, SuiteFunction>();
    for (const [name, value] of values) {
      for (const [method, callee] of functionsIn(value)) {
        const title = method ? `${name}.${method}` : name;
        if (callee.home.file !== file) continue;
        found.set(title, {
          isCalled: this.#called.has(callee.node),
          trace: () => traceAlone(world, title, callee, value),
        });
      }
    }
    return found;
  }

  #open(file: string): PlaywrightWorld {
    const world = new PlaywrightWorld(this.sources, file, this.#findPage);
    world.tracer.open(file);
    return world;
  }
}

function functionsIn(value: Value): [name: string, callee: Of<'function'>][] {
  if (value.kind === 'function') return [['', value]];
  const members = [...('fields' in value ? value.fields : []), ...(value.kind === 'class' ? methodsOf(value) : [])];
  return members.flatMap(([name, member]) =>
    member.kind === 'function' && name !== 'constructor' ? [[name, member]] : [],
  );
}

function traceAlone(world: PlaywrightWorld, title: string, callee: Of<'function'>, owner: Value): TracedTest {
  const { tracer, file } = world;
  const site = tracer.site(callee.node, file);
  const callOf = (called?: Of<'function'>): Call => {
    const names = called?.node.params.map((node) =>
      nameOf(node.type === 'TSParameterProperty' ? node.parameter : node),
    ) ?? ['page'];
    return {
      args: names.map((name, index) => unknown(name === 'page' || name === 'steps' ? name : `argument ${index + 1}`)),
      site,
      flow: START,
    };
  };
  const events = (world.events = []);
  const self = owner.kind === 'class' ? construct(tracer, owner, callOf(methodsOf(owner).get('constructor'))) : owner;
  settle(tracer.call(callee, callOf(callee), self), START);
  return { file, site, titles: [title], tags: [], events, uncalled: true };
}
