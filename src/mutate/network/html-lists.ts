import { isGeneratedName, isMeaningfulClass } from '../../element/generated';
import { attributeOf, childrenOf, elementsIn, type Html, type HtmlElement } from '../html';

const AROUND_THE_CONTENT = /^(head|nav|header|footer|aside|thead|tfoot|template|select)$/;

export interface HtmlList {
  /** The same for this list in any response: `table#orders`. */
  name: string;
  rows: HtmlElement[];
  /** For a table. */
  headings: HtmlElement[];
}

function nameOf(element: HtmlElement): string {
  const id = attributeOf(element, 'id');
  const className = attributeOf(element, 'class')?.split(/\s+/).find(isMeaningfulClass);
  return element.tagName + (id && !isGeneratedName(id) ? `#${id}` : className ? `.${className}` : '');
}

function isHeadingRow(row: HtmlElement): boolean {
  return childrenOf(row).every(({ tagName }) => tagName === 'th');
}

/** The tables and lists of a page's content. */
export function listsIn({ root }: Html): HtmlList[] {
  const isAround = (element: HtmlElement): boolean =>
    AROUND_THE_CONTENT.test(element.tagName) || attributeOf(element, 'role') === 'navigation';
  return elementsIn(root, isAround).flatMap((element) => {
    if (/^(ul|ol)$/.test(element.tagName)) return { name: nameOf(element), rows: childrenOf(element), headings: [] };
    if (element.tagName !== 'table') return [];
    const sections = childrenOf(element).filter(({ tagName }) => tagName !== 'tfoot');
    const rows = sections.flatMap(childrenOf).filter(({ tagName }) => tagName === 'tr');
    const heading = rows.find(isHeadingRow);
    return {
      name: nameOf(element),
      rows: rows.filter((row) => !isHeadingRow(row)),
      headings: heading ? childrenOf(heading) : [],
    };
  });
}
