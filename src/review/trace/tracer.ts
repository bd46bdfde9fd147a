import type { Node } from '@babel/types';
import { parseJson } from '../../project/json';
import { isCode } from '../../project/parse-code';
import type { Sources } from '../suite/sources';
import { callBuiltIn } from './built-ins';
import { evaluate } from './expressions';
import { given, type Frame, type Tracer, type World } from './frame';
import { enter } from './functions';
import { readMember } from './members';
import { runModule } from './modules';
import { choose, not } from './operators';
import { awaitable } from './promises';
import { execute } from './statements';
import { fromJson, isNothing, NOTHING, START, unknown } from './value';
import type { Call, Scope, Site, Value } from './value';

// A helper that wraps a callback may be nested in itself. Any other recursion is followed once.
const MOST_NESTED_WRAPPERS = 3;
const MOST_CALLS = 10_000;

/** Follows a project's code from one file into all that it calls, and runs none of it. */
export class CodeTracer implements Tracer {
  readonly assigned = new Map<string, Value>();
  readonly evaluate = evaluate;
  readonly execute = execute;
  /** The top level of each file that has been loaded. */
  readonly scopes = new Map<string, Scope>();
  /** The functions that have been called. */
  readonly entered = new Set<Node>();
  readonly #modules = new Map<string, Value>();
  readonly #stack: Node[] = [];
  #calls = 0;

  constructor(
    readonly sources: Sources,
    readonly world: World,
  ) {}

  /** The exports of a file. */
  open(file: string): Value {
    if (!this.#modules.has(file)) this.#run(file);
    return this.#modules.get(file) ?? NOTHING;
  }

  load(specifier: string, from: string): Value {
    const file = this.sources.resolve(specifier, from);
    return file ? this.open(file) : this.world.package(specifier);
  }

  frame(file: string): Frame {
    return { tracer: this, file, scope: { bindings: new Map() }, flow: START };
  }

  call(callee: Value, call: Call, self?: Value): Value {
    if (isNothing(callee)) return NOTHING;
    if (callee.kind === 'native' && callee.call) return callee.call(call);
    if (callee.kind === 'operation' && callee.operator === '?') return this.#callEither(callee.operands, call, self);
    if (callee.kind !== 'function') {
      return (callee.kind === 'member' && callBuiltIn(this, callee, call)) || this.world.call(callee, call);
    }
    if (this.#stack.length === 0) this.#calls = 0;
    const reentries = this.#stack.filter((node) => node === callee.node).length;
    const allowed = call.args.some(({ kind }) => kind === 'function') ? MOST_NESTED_WRAPPERS : 1;
    if (reentries >= allowed || ++this.#calls > MOST_CALLS) return unknown('too deep to follow');
    if (!call.flow.unreachable) this.entered.add(callee.node);
    this.#stack.push(callee.node);
    const result = enter(this, callee, call, self);
    this.#stack.pop();
    return result;
  }

  member(object: Value, name: string, at: Omit<Call, 'args'>): Value {
    return readMember(this, object, name, at);
  }

  site(node: Node, file: string, from = node): Site {
    const source = this.sources.files.get(file)?.slice(from.start ?? 0, node.end ?? 0) ?? '';
    return { file, line: from.loc?.start.line ?? 1, source };
  }

  #callEither([condition = NOTHING, ...callees]: Value[], call: Call, self?: Value): Value {
    const selves = self?.kind === 'operation' && self.operands[0] === condition ? self.operands.slice(1) : [self, self];
    const [first = NOTHING, second = NOTHING] = [condition, not(condition)].map((when, index) =>
      this.call(callees[index] ?? NOTHING, { ...call, flow: given(call.flow, when, call.site) }, selves[index]),
    );
    return awaitable(choose(condition, first, second));
  }

  #run(file: string): void {
    const text = this.sources.files.get(file) ?? '';
    if (!isCode(file)) {
      this.#modules.set(
        file,
        fromJson(file.endsWith('.json') ? parseJson(text, file) : text, { file, line: 1, source: text }),
      );
      return;
    }
    const frame = this.frame(file);
    this.scopes.set(file, frame.scope);
    runModule(this.sources.tree(file).program, frame, (exports) => this.#modules.set(file, exports));
  }
}
