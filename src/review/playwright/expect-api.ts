import { promise, settle, swallow } from '../trace/promises';
import { field, isNothing, literal, native, NOTHING, operation, truthOf, unknown } from '../trace/value';
import type { Call, Flow, Pending, Value } from '../trace/value';
import { claimOf } from './claim';
import type { Assertion, Recording } from './traced-test';

// The matchers that return no promise. All others have to be awaited, unless the project defines them.
const IMMEDIATE =
  /^to(Be(CloseTo|Defined|Falsy|(Greater|Less)Than(OrEqual)?|InstanceOf|NaN|Null|Truthy|Undefined)?|Contain(Equal)?|(Strict)?Equal|Have(Length|Property)|Match(Object|Snapshot)?|Throw(Error)?)$/;

const ASSERT_MATCHERS: Record<string, string> = {
  ok: 'toBeTruthy',
  equal: 'toEqual',
  strictequal: 'toStrictEqual',
  deepequal: 'toEqual',
  deepstrictequal: 'toStrictEqual',
  match: 'toMatch',
};

interface Style {
  soft?: boolean;
  timeout?: Value;
  polls?: boolean;
  negated?: boolean;
  outcome?: 'resolves' | 'rejects';
}

/** Records an assertion. One that `waits` returns a promise, and counts only if that is awaited. */
export function record(recording: Recording, assertion: Omit<Assertion, 'kind'>, waits: boolean): Value {
  const own: Pending[] = waits ? [{ site: assertion.site }] : [];
  const flow = { ...assertion.flow, pending: [...assertion.flow.pending, ...own] };
  recording.events.push({ ...assertion, kind: 'assertion', flow });
  return waits ? promise(NOTHING, own) : NOTHING;
}

export function expectApi(recording: Recording, style: Style = {}, custom = new Map<string, Value>()): Value {
  const styled = (more: Style): Value => expectApi(recording, { ...style, ...more }, custom);
  const member = (name: string): Value | undefined => {
    if (name === 'soft') return styled({ soft: true });
    if (name === 'poll') return styled({ polls: true });
    if (name === 'configure') {
      return native(name, ({ args: [options] }) =>
        styled({
          soft: truthOf(field(options, 'soft') ?? literal(style.soft)) ?? true,
          timeout: field(options, 'timeout') ?? style.timeout,
        }),
      );
    }
    if (name !== 'extend') return undefined;
    return native(name, ({ args: [added] }) => {
      if (added?.kind === 'object') added.fields.forEach((matcher, key) => custom.set(key, matcher));
      return styled({});
    });
  };
  const call = (start: Call): Value => {
    const timeout = (style.polls ? field(start.args[1], 'timeout') : undefined) ?? style.timeout;
    return matchers(recording, start, { ...style, timeout }, custom);
  };
  return { kind: 'native', name: 'expect', member, call };
}

function matchers(recording: Recording, start: Call, style: Style, custom: Map<string, Value>): Value {
  const member = (name: string): Value => {
    if (name === 'not') return matchers(recording, start, { ...style, negated: !style.negated }, custom);
    if (name === 'resolves' || name === 'rejects')
      return matchers(recording, start, { ...style, outcome: name }, custom);
    if (name === 'toPass') return native(name, (call) => retry(recording, start, style, call));
    return native(name, ({ args, flow }) => {
      const own = custom.get(name);
      const subject = subjectOf(recording, start, style, name, flow);
      // The code of a matcher is part of what it expects.
      const claim = claimOf(subject, name, own ? [own, ...args] : args, style.negated);
      const isAsync = own?.kind === 'function' ? Boolean(own.node.async) : !IMMEDIATE.test(name);
      const timeout = (IMMEDIATE.test(name) ? undefined : field(args.at(-1), 'timeout')) ?? style.timeout;
      const waits = isAsync || Boolean(style.polls ?? style.outcome);
      return record(recording, { name, claim, site: start.site, flow, timeout, soft: style.soft }, waits);
    });
  };
  return { kind: 'native', name: 'expect(…)', member };
}

function subjectOf(
  { tracer }: Recording,
  { args: [given = NOTHING], site }: Call,
  style: Style,
  matcher: string,
  flow: Flow,
): Value {
  const expectsFailure = style.outcome === 'rejects' || (matcher.startsWith('toThrow') && !style.negated);
  const inside = expectsFailure ? { ...flow, swallowed: site } : flow;
  const value = given.kind === 'function' ? tracer.call(given, { args: [], site, flow: inside }) : given;
  if (!style.polls && !style.outcome) return value;
  const result = settle(value, inside);
  return style.outcome === 'rejects' ? operation('rejection', result) : result;
}

/** `toPass` asserts what its block does, so the block's assertions stand for it. */
function retry(
  recording: Recording,
  { args: [block = NOTHING], site }: Call,
  style: Style,
  { args, flow }: Call,
): Value {
  const own: Pending = { site };
  const inside = { ...flow, pending: [...flow.pending, own], retried: flow.retried ?? site };
  recording.events.push({ kind: 'action', name: 'toPass', args, site, flow });
  const start = recording.events.length;
  settle(recording.tracer.call(block, { args: [], site, flow: inside }), inside);
  if (!recording.events.slice(start).some(({ kind }) => kind === 'assertion')) {
    record(recording, { name: 'toPass', claim: claimOf(unknown('a block'), 'toPass', []), site, flow: inside }, false);
  }
  const result = promise(NOTHING, [own]);
  if (style.negated) swallow(result, site);
  return result;
}

/** Node's `assert`. */
export function assertApi(recording: Recording): Value {
  const method = (name: string): Value =>
    native(`assert.${name}`, (call) => {
      const positive = name.replace(/^(not|doesNot)/, '');
      const matcher = ASSERT_MATCHERS[positive.toLowerCase()] ?? `assert.${positive}`;
      const negated = positive !== name;
      const rejects = /^rejects?$/i.test(positive);
      const style: Style = { negated, outcome: rejects ? (negated ? 'resolves' : 'rejects') : undefined };
      const subject =
        name === 'fail'
          ? unknown('failure')
          : subjectOf(recording, call, style, /^throws?$/i.test(positive) ? 'toThrow' : '', call.flow);
      const expected = name === 'ok' ? [] : call.args.slice(1, 2).filter((arg) => !isNothing(arg) || !rejects);
      const claim = claimOf(subject, matcher, expected, negated);
      return record(recording, { name: `assert.${name}`, claim, site: call.site, flow: call.flow }, rejects);
    });
  const api: Value = {
    kind: 'native',
    name: 'assert',
    member: (name) => (['strict', 'default'].includes(name) ? api : method(name)),
    call: (call) => recording.tracer.call(method('ok'), call),
  };
  return api;
}
