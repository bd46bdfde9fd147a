import { getBindingIdentifiers, type Program } from '@babel/types';
import { nameOf } from '../suite/imports';
import { declare, find } from './bindings';
import { at, type Frame } from './frame';
import { executeAll } from './statements';
import { native, NOTHING, object, stringOf, type Value } from './value';

/** Runs a module's top level. `publish` gets its exports first too, for a module that imports it in a circle. */
export function runModule(program: Program, frame: Frame, publish: (exports: Value) => void): void {
  const { tracer, file } = frame;
  const commonJs = object([['exports', object()]]);
  const exported = (): Value => commonJs.fields.get('exports') ?? NOTHING;
  declare(frame, 'module', commonJs);
  declare(frame, 'exports', exported());
  declare(
    frame,
    'require',
    native('require', (call) => tracer.load(stringOf(call.args[0]) ?? '', file, call)),
  );
  const current: { namespace?: Value } = {};
  publish({ kind: 'native', name: 'module', member: (name) => exportOf(current.namespace ?? exported(), name) });
  current.namespace = link(program, frame);
  executeAll(program.body, frame);
  publish(current.namespace ?? exported());
}

/** Binds the imports, and returns the namespace of a module that has exports. */
function link(program: Program, frame: Frame): Value | undefined {
  const { tracer, file, scope } = frame;
  const exports = new Map<string, () => Value>();
  const handedOn: Value[] = [];
  const local = (name: string) => (): Value => find(scope, name)?.read() ?? NOTHING;
  for (const node of program.body) {
    if (('importKind' in node && node.importKind === 'type') || ('exportKind' in node && node.exportKind === 'type'))
      continue;
    const reference = node.type === 'TSImportEqualsDeclaration' ? node.moduleReference : undefined;
    const specifier =
      reference?.type === 'TSExternalModuleReference' ? reference.expression : 'source' in node && node.source;
    const source = specifier ? tracer.load(specifier.value, file, at(node, frame)) : undefined;
    const take = (name: string) => (): Value => {
      const value = tracer.member(source ?? NOTHING, name, at(node, frame));
      // The default import of CommonJS, JSON or a package is the whole of it.
      return name === 'default' && source && (value === NOTHING || value.kind === 'member') ? source : value;
    };
    if (node.type === 'TSImportEqualsDeclaration' && source) declare(frame, node.id.name, source);
    if (node.type === 'ExportAllDeclaration' && source) handedOn.push(source);
    if (node.type === 'ExportDefaultDeclaration') exports.set('default', local('default'));
    if (node.type === 'ExportNamedDeclaration' && node.declaration) {
      const { declaration } = node;
      const names =
        'id' in declaration && declaration.id
          ? [nameOf(declaration.id)]
          : Object.keys(getBindingIdentifiers(declaration));
      for (const name of names) exports.set(name, local(name));
    }
    for (const each of ('specifiers' in node && node.specifiers) || []) {
      const whole = (): Value => source ?? NOTHING;
      if (each.type === 'ImportSpecifier') scope.bindings.set(each.local.name, { read: take(nameOf(each.imported)) });
      if (each.type === 'ImportDefaultSpecifier') scope.bindings.set(each.local.name, { read: take('default') });
      if (each.type === 'ImportNamespaceSpecifier') scope.bindings.set(each.local.name, { read: whole });
      if (each.type === 'ExportNamespaceSpecifier') exports.set(nameOf(each.exported), whole);
      if (each.type === 'ExportSpecifier')
        exports.set(nameOf(each.exported), (source ? take : local)(nameOf(each.local)));
    }
  }
  return exports.size + handedOn.length > 0 ? namespaceOf(exports, handedOn) : undefined;
}

function namespaceOf(exports: Map<string, () => Value>, handedOn: Value[]): Value {
  const searching = new Set<string>();
  const member = (name: string): Value | undefined => {
    // Index files may hand on each other's exports in a circle.
    if (searching.has(name)) return undefined;
    searching.add(name);
    const found = exports.get(name)?.() ?? handedOn.map((source) => exportOf(source, name)).find(Boolean);
    searching.delete(name);
    return found;
  };
  return { kind: 'native', name: 'module', member };
}

function exportOf(source: Value, name: string): Value | undefined {
  if (source.kind === 'object') return source.fields.get(name);
  return source.kind === 'native' ? source.member?.(name) : undefined;
}
