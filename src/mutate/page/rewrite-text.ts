import { childNodesOf } from '../../element/page/tree';
import { SWITCHED } from '../../runner/page/api';

const rewritten = new WeakMap<Text, string>();

/** Changes each piece of text in the element, once for each time that the app has written it. */
export function rewriteText(node: Node, change: (text: string) => string, applied: () => void): void {
  if (node instanceof Element && !node.matches('script, style, textarea'))
    for (const child of childNodesOf(node)) rewriteText(child, change, applied);
  if (!(node instanceof Text) || rewritten.get(node) === node.data) return;
  const [before, after] = [node.data, change(node.data)];
  if (after === before) return;
  rewritten.set(node, (node.data = after));
  applied();
  addEventListener(SWITCHED, () => node.data === after && (node.data = before), { once: true });
}
