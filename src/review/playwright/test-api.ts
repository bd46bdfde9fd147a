import { textWithGaps } from '../trace/show';
import { settle } from '../trace/promises';
import { field, native, NOTHING, START, stringOf, type Call, type Site, type Value } from '../trace/value';
import { fixturesIn, setUpFixtures, type Fixture } from './fixtures';
import type { Event, Recording, TracedTest } from './traced-test';

const HOOKS_BEFORE = ['beforeAll', 'beforeEach'];
const HOOKS_AFTER = ['afterEach', 'afterAll'];
const MARKS = ['skip', 'fixme', 'fail', 'only'];

/** A file, a group or a test. */
interface Block {
  title?: string;
  tags: string[];
  /** What it does while it is declared. */
  events: Event[];
  hooks: { name: string; body: Value }[];
  overrides: Fixture[];
}

interface Declared {
  site: Site;
  body: Value;
  fixtures: Fixture[];
  blocks: Block[];
}

/** Playwright's `test`: it collects what a file declares, and then traces each test. */
export class TestApi {
  readonly #recording: Recording;
  readonly #expect: Value;
  readonly #declared: Declared[] = [];
  readonly #fixtures = new Map<Value, Fixture[]>();
  #blocks: Block[];

  constructor(recording: Recording, expect: Value) {
    this.#recording = recording;
    this.#expect = expect;
    this.#blocks = [{ tags: [], events: recording.events, hooks: [], overrides: [] }];
  }

  test(fixtures: Fixture[] = [], path: string[] = []): Value {
    const test: Value = {
      kind: 'native',
      name: ['test', ...path].join('.'),
      member: (name) => (name === 'expect' ? this.#expect : this.test(fixtures, [...path, name])),
      call: (call) => this.#call(fixtures, path, call),
    };
    if (path.length === 0) this.#fixtures.set(test, fixtures);
    return test;
  }

  isTest(value: Value): boolean {
    return this.#fixtures.has(value);
  }

  merge(tests: Value[]): Value {
    return this.test([...new Set(tests.flatMap((test) => this.#fixtures.get(test) ?? []))]);
  }

  traceDeclared(): Omit<TracedTest, 'file'>[] {
    return this.#declared.splice(0).map(({ site, body, fixtures, blocks }) => {
      const events = (this.#recording.events = blocks.flatMap((block) => block.events));
      const info = this.#info();
      const args = [
        setUpFixtures(this.#recording, [...fixtures, ...blocks.flatMap(({ overrides }) => overrides)], info, site),
        info,
      ];
      const hooks = (names: string[]): Value[] =>
        names.flatMap((name) =>
          blocks.flatMap((block) => block.hooks.filter((hook) => hook.name === name).map((hook) => hook.body)),
        );
      for (const part of [...hooks(HOOKS_BEFORE), body, ...hooks(HOOKS_AFTER)]) {
        settle(this.#recording.tracer.call(part, { args, site, flow: START }), START);
      }
      return {
        site,
        events,
        titles: blocks.flatMap(({ title }) => title ?? []),
        tags: blocks.flatMap(({ tags }) => tags),
      };
    });
  }

  #info(): Value {
    const member = (name: string): Value | undefined =>
      [...MARKS, 'slow', 'setTimeout'].includes(name) ? this.test([], [name]) : undefined;
    return { kind: 'native', name: 'testInfo', member };
  }

  #call(fixtures: Fixture[], path: string[], call: Call): Value {
    const { args, site, flow } = call;
    const [name = ''] = path;
    const body = args.findLast(({ kind }) => kind === 'function' || kind === 'native');
    const block = this.#blocks.at(-1);
    if (name === 'extend') return this.test([...fixtures, ...fixturesIn(args[0])]);
    if (name === 'info') return this.#info();
    if (name === 'step') {
      this.#note('test.step', { ...call, args: args.slice(2) });
      const inside = path[1] === 'skip' ? { ...flow, unreachable: site } : flow;
      return this.#recording.tracer.call(body ?? NOTHING, { args: [this.#info()], site, flow: inside });
    }
    if ([...HOOKS_BEFORE, ...HOOKS_AFTER].includes(name)) {
      // The conditions under which a hook is added are those under which it runs.
      const hook = native(name, (run) => this.#recording.tracer.call(body ?? NOTHING, { ...run, flow }));
      block?.hooks.push({ name, body: hook });
    } else if (body && (name === 'describe' || (body !== args[0] && path.every((each) => MARKS.includes(each))))) {
      this.#declare(fixtures, path, body, call);
    } else {
      if (name === 'use') block?.overrides.push(...fixturesIn(args[0]));
      this.#note(['test', ...path].join('.'), call);
    }
    return NOTHING;
  }

  #declare(fixtures: Fixture[], path: string[], body: Value, { args, site, flow }: Call): void {
    const [title = NOTHING, details] = args;
    const outer = { blocks: this.#blocks, events: this.#recording.events };
    const block: Block = {
      title: title === body ? undefined : textWithGaps(title),
      tags: listed(details, 'tag').map((tag) => textWithGaps(tag)),
      events: [],
      hooks: [],
      overrides: [],
    };
    this.#blocks = [...outer.blocks, block];
    this.#recording.events = block.events;
    const annotations = listed(details, 'annotation').map((annotation) => stringOf(field(annotation, 'type')) ?? '');
    for (const mark of [...path, ...annotations])
      if (MARKS.includes(mark)) this.#note(`test.${mark}`, { args: [], site, flow });
    if (path[0] === 'describe') this.#recording.tracer.call(body, { args: [], site, flow });
    else if (!flow.unreachable) {
      for (const { value } of flow.conditions) this.#note('test.if', { args: [value], site, flow: START });
      this.#declared.push({ site, body, fixtures, blocks: this.#blocks });
    }
    this.#blocks = outer.blocks;
    this.#recording.events = outer.events;
  }

  #note(name: string, call: Call): void {
    this.#recording.events.push({ kind: 'action', name, ...call });
  }
}

function listed(details: Value | undefined, name: string): Value[] {
  const value = field(details, name);
  return value?.kind === 'array' ? value.items : value ? [value] : [];
}
