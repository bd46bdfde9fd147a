import type * as t from '@babel/types';
import { nameOf } from '../suite/imports';
import { bind, declare } from './bindings';
import { branches, given, inNewScope, withFlow, type Completion, type Exit, type Frame } from './frame';
import { countedLoop, eachLoop } from './loops';
import { binary, not } from './operators';
import { inSequence, leaving } from './sequence';
import { literal, NOTHING, object, operation, truthOf, unknown, type Value } from './value';

const GOES_ON: Completion = { exits: [] };

export function execute(node: t.Node, frame: Frame): Completion {
  const { tracer } = frame;
  switch (node.type) {
    case 'BlockStatement':
      return executeAll(node.body, inNewScope(frame));
    case 'ExpressionStatement':
      tracer.evaluate(node.expression, frame);
      return GOES_ON;
    case 'VariableDeclaration':
      for (const { id, init } of node.declarations)
        bind(id, init ? tracer.evaluate(init, frame) : NOTHING, frame, 'declare');
      return GOES_ON;
    case 'ClassDeclaration':
      declare(frame, node.id?.name ?? 'default', tracer.evaluate(node, frame));
      return GOES_ON;
    case 'TSEnumDeclaration': {
      const fields = node.members.map(
        ({ id, initializer }, index) =>
          [nameOf(id), initializer ? tracer.evaluate(initializer, frame) : literal(index)] as const,
      );
      declare(frame, node.id.name, object(fields));
      return GOES_ON;
    }
    case 'ExportNamedDeclaration':
      return node.declaration ? execute(node.declaration, frame) : GOES_ON;
    case 'ExportDefaultDeclaration': {
      const value = tracer.evaluate(node.declaration, frame);
      declare(frame, 'default', value);
      if (node.declaration.type === 'ClassDeclaration' && node.declaration.id)
        declare(frame, node.declaration.id.name, value);
      return GOES_ON;
    }
    case 'ReturnStatement':
      return exit('return', node, frame, node.argument);
    case 'ThrowStatement':
      return exit('throw', node, frame, node.argument);
    case 'BreakStatement':
      return exit('break', node, frame);
    case 'ContinueStatement':
      return exit('continue', node, frame);
    case 'LabeledStatement':
      return leaving(execute(node.body, frame), 'break');
    case 'IfStatement':
      return branch(node, frame);
    case 'SwitchStatement':
      return select(node, inNewScope(frame));
    case 'TryStatement':
      return attempt(node, frame);
    case 'ForOfStatement':
    case 'ForInStatement':
      return eachLoop(node, frame);
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return countedLoop(node, inNewScope(frame));
    default:
      return GOES_ON;
  }
}

export function executeAll(statements: t.Node[], frame: Frame): Completion {
  for (const statement of statements) {
    const node = 'declaration' in statement ? statement.declaration : statement;
    if (node?.type === 'FunctionDeclaration' && node.id)
      declare(frame, node.id.name, frame.tracer.evaluate(node, frame));
  }
  return inSequence(statements, frame, execute);
}

function exit(type: Exit['type'], node: t.Node, frame: Frame, argument?: t.Node | null): Completion {
  const value = argument ? frame.tracer.evaluate(argument, frame) : NOTHING;
  const site = frame.tracer.site(node, frame.file);
  return { exits: [{ type, site, value, conditions: frame.flow.conditions }], ends: site };
}

function branch(node: t.IfStatement, frame: Frame): Completion {
  const test = frame.tracer.evaluate(node.test, frame);
  const [whenTrue, whenFalse] = branches(frame, test, frame.tracer.site(node.test, frame.file));
  const first = execute(node.consequent, whenTrue);
  const second = node.alternate ? execute(node.alternate, whenFalse) : GOES_ON;
  const truth = truthOf(test);
  if (truth !== undefined) return truth ? first : second;
  return { exits: [...first.exits, ...second.exits], ends: first.ends && second.ends };
}

function select(node: t.SwitchStatement, frame: Frame): Completion {
  const { tracer, file } = frame;
  const site = tracer.site(node.discriminant, file);
  const subject = tracer.evaluate(node.discriminant, frame);
  const tests = node.cases.map(({ test }) => test && binary('===', subject, tracer.evaluate(test, frame), site));
  const from = (index: number, when: Value): Completion => {
    const statements = node.cases.slice(index).flatMap(({ consequent }) => consequent);
    return leaving(executeAll(statements, withFlow(frame, given(frame.flow, when, site))), 'break');
  };
  if (tests.every((test) => !test || truthOf(test) !== undefined)) {
    const chosen = tests.findIndex((test) => test && truthOf(test));
    const index = chosen >= 0 ? chosen : tests.findIndex((test) => !test);
    return index >= 0 ? from(index, literal(true)) : GOES_ON;
  }
  return { exits: tests.flatMap((test, index) => from(index, test ?? not(operation('case', subject))).exits) };
}

function attempt({ block, handler, finalizer }: t.TryStatement, frame: Frame): Completion {
  const { tracer, file, flow } = frame;
  const hides =
    handler && !alwaysThrows(handler.body) ? handler : finalizer && jumpsOut(finalizer) ? finalizer : undefined;
  const tried = execute(
    block,
    hides ? withFlow(frame, { swallowed: flow.swallowed ?? tracer.site(hides, file) }) : frame,
  );
  let caught: Completion = tried;
  if (handler) {
    const failed = inNewScope(withFlow(frame, given(flow, unknown('an error'), tracer.site(handler, file))));
    if (handler.param) bind(handler.param, unknown('error'), failed, 'declare');
    const { exits, ends } = execute(handler.body, failed);
    caught = { exits: [...exits, ...tried.exits], ends: ends && tried.ends };
  }
  const last = finalizer ? execute(finalizer, frame) : GOES_ON;
  return { exits: [...caught.exits, ...last.exits], ends: last.ends ?? caught.ends };
}

function alwaysThrows(block: t.BlockStatement): boolean {
  return block.body.some(({ type }) => type === 'ThrowStatement') && !jumpsOut(block);
}

function jumpsOut(node: t.Node | null | undefined): boolean {
  switch (node?.type) {
    case 'BlockStatement':
      return node.body.some(jumpsOut);
    case 'IfStatement':
      return jumpsOut(node.consequent) || jumpsOut(node.alternate);
    case 'TryStatement':
      return [node.block, node.handler?.body, node.finalizer].some(jumpsOut);
    case 'SwitchStatement':
      return node.cases.some(({ consequent }) => consequent.some(jumpsOut));
    default:
      return ['ReturnStatement', 'BreakStatement', 'ContinueStatement'].includes(node?.type ?? '');
  }
}
