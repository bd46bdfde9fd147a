import { posix } from 'node:path';
import { isCode } from '../../project/parse-code';
import { isOtherRunner } from '../suite/membership';
import type { PageFinder } from '../suite/repositories';
import type { Sources } from '../suite/sources';
import { given, type World } from '../trace/frame';
import { resultOf, settle } from '../trace/promises';
import { show, textWithGaps } from '../trace/show';
import { CodeTracer } from '../trace/tracer';
import { field, literal, native, NOTHING, operation, partsOf, stringOf, unknown } from '../trace/value';
import type { Call, Value } from '../trace/value';
import { resultOfCall } from './call-results';
import { entryLocator, PAGE } from './entries';
import { assertApi, expectApi } from './expect-api';
import { mergeConfigs } from './merge-configs';
import { followScript } from './page-script';
import { isVerifyingStep, verify, type Locate } from './steps-api';
import { TestApi } from './test-api';
import type { Event, Recording } from './traced-test';

const RUNS_IN_PAGE = /^(evaluate(All|Handle)?|\$\$?eval|addInitScript|waitForFunction)$/;
const RUNS_CALLBACK = /^(verify[A-Z]\w*|(accept|dismiss)Dialog|switchToNewTab|cleanUp|Promise)$/;
const DROPS_CALLBACK = /^(set(Timeout|Interval|Immediate)|queueMicrotask|nextTick|Promise)$/;

/** Playwright, Node and all other packages, as one spec file sees them. */
export class PlaywrightWorld implements World, Recording {
  events: Event[] = [];
  readonly tracer: CodeTracer;
  readonly tests: TestApi;
  readonly #exports: Map<string, Value>;
  #repositoryPath?: string;

  constructor(
    sources: Sources,
    readonly file: string,
    readonly findPage: PageFinder,
  ) {
    const expect = expectApi(this);
    this.tracer = new CodeTracer(sources, this);
    this.tests = new TestApi(this, expect);
    this.#exports = new Map([
      ['test', this.tests.test()],
      ['expect', expect],
      ['mergeTests', native('mergeTests', ({ args }) => this.tests.merge(args))],
      ['mergeExpects', native('mergeExpects', () => expect)],
      ['defineConfig', native('defineConfig', ({ args }) => mergeConfigs(args))],
    ]);
  }

  package(specifier: string): Value {
    const name = specifier.replace(/^node:/, '');
    if (name === 'assert' || name === 'assert/strict') return assertApi(this);
    if (isOtherRunner(specifier)) return unknown(name);
    if (name !== '@playwright/test') return { kind: 'native', name, member: (key) => this.#exports.get(key) };
    const member = (key: string): Value | undefined => this.#exports.get(key === 'default' ? 'test' : key);
    return { kind: 'native', name, member };
  }

  call(callee: Value, call: Call): Value {
    const name = nameOf(callee);
    const receiver = callee.kind === 'member' ? asPage(callee.object) : undefined;
    if (name === 'promisify') return call.args[0] ?? NOTHING;
    const args = call.args.map((arg, index) => this.#follow(name, arg, index, call));
    if (receiver && isVerifyingStep(name, args)) return verify(this, receiver, name, { ...call, args }, this.#locate);
    this.events.push({ kind: 'action', name, receiver, ...call, args });
    const [first = NOTHING, second = NOTHING] = args;
    if (this.tests.isTest(first)) {
      this.#repositoryPath = stringOf(second) ?? this.#repositoryPath;
      return first;
    }
    if (name === 'locator' && (stringOf(second) !== undefined || (receiver && show(receiver) === 'steps')))
      return this.#locate(first, second, args[2]);
    const content = name === 'readFileSync' || name === 'readFile' ? this.#fileNamedBy(first) : undefined;
    return content ?? resultOfCall(callee, receiver, name, { ...call, args });
  }

  readonly #locate: Locate = (element, page, options) => {
    const found = this.findPage(textWithGaps(page), this.file, this.#repositoryPath);
    const byName = (): Value => operation('element', element, page, field(options, 'row') ?? NOTHING);
    return (found && entryLocator(found, textWithGaps(element), options)) ?? byName();
  };

  /** Traces a callback or a script for the page, and returns what stands for it as an argument. */
  #follow(name: string, arg: Value, index: number, { site, flow }: Call): Value {
    const inPage = RUNS_IN_PAGE.test(name);
    const isScript = inPage && index === (name.startsWith('$') ? 1 : 0) && (arg.kind === 'template' || stringOf(arg));
    if (isScript) followScript(this, arg, site, { ...flow, inPage });
    if (arg.kind !== 'function') return arg;
    const inside = inPage
      ? { ...flow, inPage }
      : RUNS_CALLBACK.test(name)
        ? flow
        : given(flow, unknown(`${name} calls back`), site);
    const args = arg.node.params.map((_, position) => unknown(`argument ${position + 1}`));
    const result = this.tracer.call(arg, { args, site, flow: inside });
    return operation('=>', DROPS_CALLBACK.test(name) ? resultOf(result) : settle(result, inside));
  }

  #fileNamedBy(path: Value): Value | undefined {
    const name = posix.basename(lastText(path) ?? '');
    const [file, text] =
      [...this.tracer.sources.files].find(([each]) => posix.basename(each) === name && !isCode(each)) ?? [];
    return file === undefined ? undefined : literal(text, { file, line: 1, source: text ?? '' });
  }
}

function nameOf(callee: Value): string {
  if (callee.kind === 'operation' && callee.operator === 'new') return nameOf(callee.operands[0] ?? NOTHING);
  return 'name' in callee ? callee.name : '';
}

function asPage(value: Value): Value {
  return value.kind === 'member' && value.name === 'page' && show(value.object) === 'steps' ? PAGE : value;
}

/** The file's name in a path such as `join(__dirname, 'terms.txt')`. */
function lastText(path: Value): string | undefined {
  return stringOf(path) ?? partsOf(path).map(stringOf).findLast(Boolean);
}
