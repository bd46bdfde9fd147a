import { isMeaningfulClass } from '../generated';
import type { Ref } from '../view';
import { tidy } from '../words';

const FAR_AWAY = 900;

const documentId = Math.random().toString(36).slice(2, 8);
const refs = new WeakMap<Element, Ref>();
const elements = new Map<Ref, WeakRef<Element>>();

export function refOf(element: Element): Ref {
  let ref = refs.get(element);
  if (!ref) {
    ref = `${documentId}-${elements.size}`;
    refs.set(element, ref);
    elements.set(ref, new WeakRef(element));
  }
  return ref;
}

export function elementsAt(wanted: Ref[]): Element[] {
  return wanted.flatMap((ref) => elements.get(ref)?.deref() ?? []);
}

/** Children as they are rendered: through open shadow roots and slots. */
export function childNodesOf(element: Element): Node[] {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length) return element.assignedNodes();
  return [...(element.shadowRoot ?? element).childNodes];
}

export function childrenOf(element: Element): Element[] {
  return childNodesOf(element).filter((node) => node instanceof Element);
}

/** The parent as selectors see it: a shadow root leads to its host. */
export function parentOf(element: Element): Element | undefined {
  const parent = element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : undefined;
}

/** Nearest first, below `<body>`. */
export function ancestorsOf(element: Element): Element[] {
  const ancestors = [];
  for (let at = parentOf(element); at && at !== document.body; at = parentOf(at)) ancestors.push(at);
  return ancestors;
}

export function holds(ancestor: Element, element: Element): boolean {
  return ancestor === element || ancestorsOf(element).includes(ancestor);
}

/** Visible as Playwright means it. */
export function isVisible(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

export function textOf(element: Element): string {
  return tidy(rawText(element));
}

function rawText(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
  if (node.matches('script, style, template, noscript')) return '';
  return childNodesOf(node).map(rawText).join('');
}

export function meaningfulClasses(element: Element): string[] {
  return [...element.classList].filter(isMeaningfulClass);
}

export function attribute(element: Element, name: string): string {
  return element.getAttribute(name) ?? '';
}

/** Skip links and text for screen readers are parked outside the page or shrunk to a dot. */
export function isOffScreen(element: Element): boolean {
  const { right, bottom, width, height, top } = element.getBoundingClientRect();
  if (width > 0 && width <= 1 && height <= 1) return true;
  if (!width && !height) return false;
  return right + scrollX <= 0 || (top < -FAR_AWAY && bottom + scrolledPast(element) <= 0);
}

/** How far the page, and the panes that the element is rendered in, have been scrolled down. */
function scrolledPast(element: Element): number {
  const parent = element.assignedSlot ?? parentOf(element);
  return parent ? parent.scrollTop + scrolledPast(parent) : 0;
}
