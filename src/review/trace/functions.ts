import { bind } from './bindings';
import { setFields } from './classes';
import { inNewScope, type Completion, type Tracer } from './frame';
import { allOf, choose } from './operators';
import { pendingOf, promise, resultOf, settle, THROWN } from './promises';
import { array, NOTHING, type Call, type Flow, type Of, type Pending, type Value } from './value';

/** Follows a call into one of the project's own functions. */
export function enter(tracer: Tracer, { node, home }: Of<'function'>, call: Call, self?: Value): Value {
  const own: Pending[] = node.async ? [{ site: call.site }] : [];
  const flow: Flow = { ...call.flow, via: [call.site, ...call.flow.via], pending: [...call.flow.pending, ...own] };
  const frame = inNewScope({ ...home, tracer, flow, self: node.type === 'ArrowFunctionExpression' ? home.self : self });
  node.params.forEach((parameter, index) => {
    if (parameter.type === 'RestElement') bind(parameter.argument, array(call.args.slice(index)), frame, 'declare');
    else bind(parameter, call.args[index] ?? NOTHING, frame, 'declare');
  });
  if (node.type === 'ClassMethod' && node.kind === 'constructor' && !home.owner?.parent) setFields(frame);
  const result =
    node.body.type === 'BlockStatement'
      ? returned(tracer.execute(node.body, frame), flow)
      : tracer.evaluate(node.body, frame);
  if (result === THROWN) return result;
  return node.async ? promise(settle(result, flow), own) : result;
}

function returned({ exits, ends }: Completion, flow: Flow): Value {
  const returns = exits.filter(({ type }) => type === 'return');
  const last = ends ? (returns.pop()?.value ?? THROWN) : NOTHING;
  if (returns.length === 0) return last;
  const result = returns.reduceRight((later, { conditions, value = NOTHING }) => {
    const own = conditions.slice(flow.conditions.length).map((condition) => condition.value);
    return choose(allOf(own), resultOf(value), later);
  }, resultOf(last));
  const pending = [last, ...returns.map(({ value }) => value ?? NOTHING)].flatMap(pendingOf);
  return pending.length > 0 ? promise(result, pending) : result;
}
