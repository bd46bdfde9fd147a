import { tidy } from '../words';
import { childNodesOf, childrenOf, isOffScreen, textOf } from './tree';

function isHidden(element: Element): boolean {
  const { display, visibility } = getComputedStyle(element);
  return display === 'none' || visibility === 'hidden' || (display !== 'contents' && isOffScreen(element));
}

/** Whether the element's text is laid out in several blocks, each of which is a text of its own. */
export function holdsBlocks(element: Element): boolean {
  return childrenOf(element).some((child) => {
    const { display } = getComputedStyle(child);
    if (display === 'none' || !textOf(child)) return false;
    return (!display.startsWith('inline') && display !== 'contents') || holdsBlocks(child);
  });
}

/** The stretches of text that a user sees unbroken. Hidden parts and blocks end a stretch. */
function stretchesOf(element: Element, stretches = ['']): string[] {
  for (const node of childNodesOf(element)) {
    const isSpace = node instanceof Element && /^\s+$/.test(node.textContent);
    if (node instanceof Text || isSpace) stretches.push(`${stretches.pop()}${node.textContent}`);
    else if (!(node instanceof Element) || !textOf(node)) continue;
    else if (isHidden(node) || !/^(inline|contents)/.test(getComputedStyle(node).display)) stretches.push('');
    else stretchesOf(node, stretches);
  }
  return stretches;
}

/** The longest stretch of the element's own text. It is part of `textContent`, which assertions read. */
export function shownText(element: Element): string {
  return stretchesOf(element)
    .map(tidy)
    .reduce((longest, text) => (text.length > longest.length ? text : longest));
}

/** The text to call a control by: its own, else that of the first part of it that shows any. */
export function firstText(element: Element): string {
  const parts = (): Element[] => childrenOf(element).filter((child) => textOf(child) && !isHidden(child));
  return shownText(element) || (parts().map(firstText).find(Boolean) ?? '');
}

/** Whether text starts in the element itself. A count and its unit in spans of their own are one text, too. */
export function startsText(element: Element, inRow: boolean): boolean {
  if (childNodesOf(element).some((node) => node instanceof Text && tidy(node.data))) return true;
  const parts = childrenOf(element);
  return (
    !inRow &&
    parts.length > 1 &&
    parts.length < 6 &&
    parts.every((part) => !part.childElementCount && part.matches('span, strong, b, em')) &&
    /^\d+$/.test(textOf(parts[0] ?? element)) &&
    !holdsBlocks(element)
  );
}
