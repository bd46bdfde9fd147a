import type * as t from '@babel/types';
import { bind } from './bindings';
import { given, inNewScope, withFlow, type Completion, type Frame } from './frame';
import { inSequence, leaving } from './sequence';
import { array, literal, operation, truthOf, unknown, type Value } from './value';

const MOST_ROUNDS = 20;

export function isKnownList(list: Value): boolean {
  return list.kind === 'array' && !list.items.some((item) => item.kind === 'operation' && item.operator === '...');
}

/** A list that is known is gone through item by item. Any other may be empty, which makes the body conditional. */
export function eachLoop(node: t.ForOfStatement | t.ForInStatement, frame: Frame): Completion {
  const { tracer } = frame;
  const source = tracer.evaluate(node.right, frame);
  const list = node.type === 'ForOfStatement' ? source : keysOf(source);
  const round = (item: Value, outer: Frame): Completion => {
    const inner = inNewScope(outer);
    const declared = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : undefined;
    bind(declared ?? node.left, item, inner, declared ? 'declare' : 'assign');
    return leaving(tracer.execute(node.body, inner), 'continue');
  };
  if (list.kind === 'array' && isKnownList(list) && list.items.length > 0)
    return leaving(inSequence([...list.items], frame, round), 'break');
  const hasItems = isKnownList(list) ? literal(false) : operation('some', list);
  const flow = given(frame.flow, hasItems, tracer.site(node.right, frame.file));
  const { exits } = leaving(round(operation('each', list), withFlow(frame, flow)), 'break');
  return { exits: flow.unreachable ? [] : exits };
}

function keysOf(source: Value): Value {
  return source.kind === 'object'
    ? array([...source.fields.keys()].map((key) => literal(key)))
    : operation('keys', source);
}

export function countedLoop(node: t.ForStatement | t.WhileStatement | t.DoWhileStatement, frame: Frame): Completion {
  const { tracer } = frame;
  const { init, update } = node.type === 'ForStatement' ? node : { init: undefined, update: undefined };
  if (init?.type === 'VariableDeclaration') tracer.execute(init, frame);
  else if (init) tracer.evaluate(init, frame);
  const test = (): Value => (node.test ? tracer.evaluate(node.test, frame) : literal(true));
  const site = tracer.site(node.test ?? node, frame.file);

  function* rounds(): Generator<Value> {
    if (node.type === 'DoWhileStatement') {
      yield literal(true);
      return;
    }
    for (let count = 0; ; count++) {
      // One round with an unknown counter stands for all that are left.
      if (count === MOST_ROUNDS)
        for (const binding of frame.scope.bindings.values()) binding.read = () => unknown('index');
      const goesOn = test();
      if (truthOf(goesOn) === false && count > 0) return;
      yield goesOn;
      if (!update || !truthOf(goesOn) || count === MOST_ROUNDS) return;
      tracer.evaluate(update, frame);
    }
  }

  const round = (goesOn: Value, outer: Frame): Completion => {
    // Each round has its own copy of the counter, which a test that is declared in it reads later.
    const bindings = new Map([...frame.scope.bindings].map(([name, binding]) => [name, { ...binding }]));
    const inner = { ...outer, scope: { bindings, parent: frame.scope }, flow: given(outer.flow, goesOn, site) };
    const { exits, ends } = leaving(tracer.execute(node.body, inner), 'continue');
    return truthOf(goesOn) === false ? { exits: [] } : { exits, ends: truthOf(goesOn) ? ends : undefined };
  };
  return leaving(inSequence(rounds(), frame, round), 'break');
}
