import { traverseFast, type File, type Node } from '@babel/types';

export interface Import {
  specifier: string;
  /** The exports that it takes by name. */
  names: string[];
}

export function nameOf(node: Node): string {
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'PrivateName') return `#${node.id.name}`;
  return node.type === 'StringLiteral' || node.type === 'NumericLiteral' ? String(node.value) : '';
}

export function importsIn(tree: File): Import[] {
  const imports: Import[] = [];
  traverseFast(tree, (node) => {
    const found = importAt(node);
    if (found) imports.push(found);
  });
  return imports;
}

function importAt(node: Node): Import | undefined {
  switch (node.type) {
    case 'ImportDeclaration': {
      const names = node.specifiers.flatMap((each) => (each.type === 'ImportSpecifier' ? nameOf(each.imported) : []));
      return { specifier: node.source.value, names };
    }
    case 'ExportNamedDeclaration':
    case 'ExportAllDeclaration':
      return node.source ? { specifier: node.source.value, names: [] } : undefined;
    case 'TSExternalModuleReference':
      return { specifier: node.expression.value, names: [] };
    case 'VariableDeclarator': {
      const required = node.init && importAt(node.init);
      if (!required || node.id.type !== 'ObjectPattern') return undefined;
      return { ...required, names: node.id.properties.flatMap((each) => ('key' in each ? nameOf(each.key) : [])) };
    }
    case 'CallExpression': {
      const [first] = node.arguments;
      const loads = node.callee.type === 'Import' || nameOf(node.callee) === 'require';
      return loads && first?.type === 'StringLiteral' ? { specifier: first.value, names: [] } : undefined;
    }
    default:
      return undefined;
  }
}
