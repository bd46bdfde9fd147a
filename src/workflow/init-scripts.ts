import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import { AchillesError } from '../project/errors';
import { parseJson } from '../project/json';
import { lineEnding, withoutByteOrderMark } from '../project/text-file';

const NAME = 'test:repair';
const COMMAND = 'achilles-self-repair';

/** The text of package.json with our script inserted. Every other byte stays, which jsonc-parser's `modify` breaks. */
export function withRepairScript(manifest = '{\n  "private": true\n}\n'): string {
  parseJson(manifest, 'package.json');
  const source = withoutByteOrderMark(manifest);
  const byteOrderMark = manifest.slice(0, manifest.length - source.length);

  const root = objectNode(parseTree(source), 'package.json');
  const scripts = findNodeAtLocation(root, ['scripts']);
  if (!scripts) return withRepairScript(byteOrderMark + addProperty(source, root, '"scripts": {}', 1));
  if (findNodeAtLocation(objectNode(scripts, '"scripts" in package.json'), [NAME])) return manifest;
  return byteOrderMark + addProperty(source, scripts, `"${NAME}": "${COMMAND}"`, 2);
}

function objectNode(node: Node | undefined, what: string): Node {
  if (node?.type === 'object') return node;
  throw new AchillesError('BAD_FILE', `${what} must be a JSON object.`, 'Fix it and run again.');
}

function addProperty(source: string, object: Node, property: string, depth: number): string {
  const indent = /^[ \t]+(?=")/m.exec(source)?.[0];
  const lineAt = (level: number): string => (indent ? lineEnding(source) + indent.repeat(level) : '');
  const last = object.children?.at(-1);
  if (!last) {
    const body = lineAt(depth) + property + lineAt(depth - 1);
    return source.slice(0, object.offset + 1) + body + source.slice(object.offset + object.length - 1);
  }
  const spaceBeforeLast = source.slice(source.slice(0, last.offset).trimEnd().length, last.offset);
  const end = last.offset + last.length;
  return `${source.slice(0, end)},${spaceBeforeLast}${property}${source.slice(end)}`;
}
