import type * as t from '@babel/types';
import { digest } from '../../project/digest';
import { bind, counted, find, keyOf } from './bindings';
import { construct, defineClass, inherited, initialise, setFields } from './classes';
import { at, branches, type Frame } from './frame';
import { binary, choose, joinText, unary } from './operators';
import { awaitable, promise, settle } from './promises';
import { show } from './show';
import {
  array,
  choicesOf,
  field,
  isNothing,
  literal,
  NOTHING,
  object,
  operation,
  stringOf,
  truthOf,
  unknown,
} from './value';
import type { Of, Site, Value } from './value';

export function evaluate(node: t.Node, frame: Frame): Value {
  const { tracer } = frame;
  const valueOf = (part: t.Node): Value => evaluate(part, frame);
  const site = (): Site => tracer.site(node, frame.file);
  switch (node.type) {
    case 'StringLiteral':
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return literal(node.value, site());
    case 'NullLiteral':
      return literal(null, site());
    case 'RegExpLiteral':
      return { kind: 'regex', pattern: node.pattern, flags: node.flags, site: site() };
    case 'TemplateLiteral': {
      const parts = node.quasis.flatMap(({ value }, index) => {
        const gap = node.expressions[index];
        return [literal(value.cooked ?? value.raw), ...(gap ? [valueOf(gap)] : [])];
      });
      return joinText(parts, site());
    }
    case 'TaggedTemplateExpression':
      return { kind: 'call', callee: valueOf(node.tag), args: [valueOf(node.quasi)], site: site() };
    case 'Identifier':
      return find(frame.scope, node.name)?.read() ?? (node.name === 'undefined' ? NOTHING : unknown(node.name));
    case 'ThisExpression':
      return frame.self ?? unknown('this');
    case 'ArrayExpression':
      return array(spread(node.elements, frame), site());
    case 'ObjectExpression':
      return makeObject(node, frame);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
    case 'ObjectMethod':
      return { kind: 'function', node, home: frame, site: site() };
    case 'ClassExpression':
    case 'ClassDeclaration':
      return defineClass(node, frame);
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return readMember(node, frame).value;
    case 'CallExpression':
    case 'OptionalCallExpression':
      return makeCall(node, frame);
    case 'NewExpression':
      return construct(tracer, valueOf(node.callee), { args: spread(node.arguments, frame), ...at(node, frame) });
    case 'AwaitExpression':
      return settle(valueOf(node.argument), frame.flow);
    case 'UnaryExpression':
      return unary(node.operator, valueOf(node.argument), site());
    case 'BinaryExpression':
      return binary(node.operator, valueOf(node.left), valueOf(node.right), site());
    case 'LogicalExpression':
      return logical(node.operator, node, frame);
    case 'ConditionalExpression': {
      const test = valueOf(node.test);
      const [whenTrue, whenFalse] = branches(frame, test, site());
      const value = choose(test, evaluate(node.consequent, whenTrue), evaluate(node.alternate, whenFalse));
      return truthOf(test) === undefined ? awaitable({ ...value, site: site() }) : value;
    }
    case 'AssignmentExpression': {
      const value = assigned(node, frame);
      bind(node.left, value, frame, 'assign');
      return value;
    }
    case 'UpdateExpression': {
      const old = valueOf(node.argument);
      const next = counted(node.argument, binary(node.operator.slice(1), old, literal(1), site()), frame);
      bind(node.argument, next, frame, 'assign');
      return node.prefix || next.kind === 'name' ? next : old;
    }
    case 'SequenceExpression':
      return node.expressions.map(valueOf).at(-1) ?? NOTHING;
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
      return valueOf(node.expression);
    case 'BigIntLiteral':
    case 'MetaProperty':
      return unknown(site().source);
    default:
      return unknown(node.type);
  }
}

function spread(nodes: (t.Node | null)[], frame: Frame): Value[] {
  return nodes.flatMap((node) => {
    if (node?.type !== 'SpreadElement') return node ? evaluate(node, frame) : NOTHING;
    const list = evaluate(node.argument, frame);
    return list.kind === 'array' ? list.items : operation('...', list);
  });
}

function makeObject(node: t.ObjectExpression, frame: Frame): Value {
  const made = object([], frame.tracer.site(node, frame.file));
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') spreadInto(made, evaluate(property.argument, frame));
    else {
      const value = evaluate(property.type === 'ObjectMethod' ? property : property.value, frame);
      made.fields.set(keyOf(property.key, property.computed, frame), value);
    }
  }
  return made;
}

function spreadInto({ fields }: Of<'object'>, source: Value): void {
  for (const choice of choicesOf(source)) {
    if (choice.kind === 'object')
      for (const name of choice.fields.keys()) fields.set(name, field(source, name) ?? NOTHING);
    else if (choice.kind !== 'literal') fields.set(`...${digest(show(choice))}`, choice);
  }
}

function readMember(
  node: t.MemberExpression | t.OptionalMemberExpression,
  frame: Frame,
): { self: Value; value: Value } {
  const name = keyOf(node.property, node.computed, frame);
  if (node.object.type === 'Super') {
    return { self: frame.self ?? NOTHING, value: inherited(frame.owner?.parent, name) ?? unknown(`super.${name}`) };
  }
  const self = evaluate(node.object, frame);
  return { self, value: frame.tracer.member(self, name, at(node, frame)) };
}

function makeCall(node: t.CallExpression | t.OptionalCallExpression, frame: Frame): Value {
  const { tracer, file, flow } = frame;
  const { callee } = node;
  const isMethod = callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression';
  const { self, value } = isMethod ? readMember(callee, frame) : { self: undefined, value: evaluate(callee, frame) };
  const site = tracer.site(node, file, isMethod ? callee.property : node);
  const call = { args: spread(node.arguments, frame), site, flow };
  if (callee.type === 'Super') {
    initialise(tracer, frame.owner?.parent, frame.self ?? NOTHING, call);
    setFields(frame);
    return NOTHING;
  }
  if (callee.type === 'Import') return promise(tracer.load(stringOf(call.args[0]) ?? '', file, call));
  return tracer.call(value, call, self);
}

function logical(operator: string, node: t.LogicalExpression | t.AssignmentExpression, frame: Frame): Value {
  const left = evaluate(node.left, frame);
  const site = frame.tracer.site(node, frame.file);
  const isSet = truthOf(left) === undefined ? operation('defined', left) : literal(!isNothing(left));
  const test = operator === '??' ? isSet : left;
  const [whenTrue, whenFalse] = branches(frame, test, site);
  const right = evaluate(node.right, operator === '&&' ? whenTrue : whenFalse);
  if (operator === '&&' && truthOf(right) === false && truthOf(left) === undefined) return right;
  const value = operator === '&&' ? choose(test, right, left) : choose(test, left, right);
  return truthOf(test) === undefined ? awaitable({ ...value, site }) : value;
}

function assigned(node: t.AssignmentExpression, frame: Frame): Value {
  const operator = node.operator.slice(0, -1);
  if (!operator) return evaluate(node.right, frame);
  if (['&&', '||', '??'].includes(operator)) return logical(operator, node, frame);
  const site = frame.tracer.site(node, frame.file);
  return counted(node.left, binary(operator, evaluate(node.left, frame), evaluate(node.right, frame), site), frame);
}
