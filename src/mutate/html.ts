import MagicString from 'magic-string';
import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';

export type HtmlElement = Tree.Element;

export function childrenOf(node: Tree.ParentNode): HtmlElement[] {
  return node.childNodes.filter((child) => 'tagName' in child);
}

/** In document order. */
export function elementsIn(
  node: Tree.ParentNode,
  skips: (element: HtmlElement) => boolean = () => false,
): HtmlElement[] {
  const found: HtmlElement[] = [];
  const waiting = childrenOf(node).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (skips(next)) continue;
    found.push(next);
    for (const child of childrenOf(next).reverse()) waiting.push(child);
  }
  return found;
}

export function textNodesIn(element: HtmlElement): Tree.TextNode[] {
  const parents = [element, ...elementsIn(element, ({ tagName }) => /^(script|style|textarea|option)$/.test(tagName))];
  return parents.flatMap(({ childNodes }) => childNodes.filter((node) => 'value' in node));
}

export function textIn(element: HtmlElement): string {
  return textNodesIn(element)
    .map(({ value }) => value)
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}

export function attributeOf({ attrs }: HtmlElement, wanted: string): string | undefined {
  return attrs.find(({ name }) => name === wanted)?.value;
}

/** A document that is edited in place, so that all else stays byte for byte as the app sent it. */
export class Html {
  readonly root: Tree.Document;
  private readonly edited: MagicString;

  constructor(readonly source: string) {
    this.root = parse(source, { sourceCodeLocationInfo: true });
    this.edited = new MagicString(source);
  }

  /** Nothing if no edit was made. */
  get result(): string | undefined {
    return this.edited.hasChanged() ? this.edited.toString() : undefined;
  }

  replace(at: { startOffset: number; endOffset: number } | null | undefined, change: (source: string) => string): void {
    if (at && at.endOffset > at.startOffset)
      this.edited.update(at.startOffset, at.endOffset, change(this.source.slice(at.startOffset, at.endOffset)));
  }
}
