import { groupBy } from '../../project/group-by';
import { isGeneratedName } from '../generated';
import type { RowIdentity } from '../view';
import { attribute, childrenOf, isVisible, meaningfulClasses, parentOf } from './tree';

export const TABLE_ROW = 'tr, [role=row]';
const LIST_ITEM = 'li, [role=listitem], article';
const NEVER_A_ROW =
  'td, th, tbody, thead, table, ul, ol, nav, main, section, form, fieldset, details, svg, svg *, option, br, p, ' +
  '[role=cell], [role=gridcell], [role=columnheader], [role=tabpanel]';
const TYPED_FIELD =
  'textarea, select, input:not([type=checkbox], [type=radio], [type=hidden], [type=submit], [type=number])';

function kindOf(element: Element): string {
  const [name] = meaningfulClasses(element);
  return name ? `${element.localName}.${name}` : element.localName;
}

export function signatureOf(row: Element): string {
  const parent = parentOf(row);
  const above = parent && parentOf(parent);
  const place = [above, parent].map((at) =>
    at ? (attribute(at, 'id') && !isGeneratedName(attribute(at, 'id')) ? `#${attribute(at, 'id')}` : kindOf(at)) : '',
  );
  return [...place, row.matches(`${TABLE_ROW}, ${LIST_ITEM}`) ? row.localName : kindOf(row)].join('>');
}

function skeleton(element: Element, depth: number): string {
  if (depth === 0) return element.localName;
  return `${element.localName}(${[...new Set(childrenOf(element).map((child) => skeleton(child, depth - 1)))].join()})`;
}

function isDataRow(row: Element): boolean {
  const placeholder = row.childElementCount === 1 && row.firstElementChild?.hasAttribute('colspan');
  return (
    !placeholder &&
    !row.closest('thead, tfoot') &&
    !!row.querySelector('td, [role=cell], [role=gridcell], [role=rowheader]')
  );
}

/** Those of the visible children that are the rows of a list: marked up as such, or repeated with the same build. */
export function rowsAmong(children: Element[], knownLists: Set<string>): Element[] {
  const marked = children.filter((child) => (child.matches(TABLE_ROW) ? isDataRow(child) : child.matches(LIST_ITEM)));
  if (marked.some(laysOutField)) return [];
  if (marked[0]) return marked[0].matches(TABLE_ROW) || !onlyLayOut(marked) ? marked : [];
  const possible = children.filter(
    (child) => !child.matches(`${NEVER_A_ROW}, ${TABLE_ROW}`) && child.childElementCount && !isSection(child),
  );
  const known = knownLists.size ? possible.filter((child) => knownLists.has(signatureOf(child))) : [];
  if (known.length || possible.length < 2) return known;
  const rows = largestGroup(possible, kindOf);
  // Two boxes side by side are a list only if they are built exactly alike.
  const commonest = largestGroup(rows, (row) => skeleton(row, rows.length > 2 ? 2 : 4)).length;
  return commonest >= 2 && commonest >= rows.length * 0.6 && rows.length >= children.length / 2 ? rows : [];
}

function largestGroup(elements: Element[], keyOf: (element: Element) => string): Element[] {
  return [...groupBy(elements, keyOf).values()].reduce((most, group) => (group.length > most.length ? group : most));
}

/** Forms are often laid out as a table or a list, with a label and its field in each row. */
function laysOutField(row: Element): boolean {
  const labelled = row.querySelector('label[for]') !== null || (row.matches('form tr') && row.childElementCount === 2);
  const fields = labelled ? [...row.querySelectorAll(TYPED_FIELD)].filter(isVisible) : [];
  return fields.length > 0 && fields.length < 3 && !row.querySelector('input[type=checkbox], a[href]');
}

/** A lone article is the page itself. Items that all differ, without a control each, are the parts of one card. */
function onlyLayOut(items: Element[]): boolean {
  if (items.length === 1)
    return items.every((item) => item.matches('article') && !!item.querySelector('h1, form textarea'));
  return (
    items.length > 2 &&
    new Set(items.map((item) => skeleton(item, 3))).size === items.length &&
    !items.every(hasControl)
  );
}

/** A part of a form or of the page, however often its markup repeats. */
function isSection(element: Element): boolean {
  if (element.querySelector('h1, table, nav, main, iframe, [role=tablist]')) return true;
  const labelled = element.querySelector('label') !== null;
  return [...element.querySelectorAll(TYPED_FIELD)].some(
    (field) => isVisible(field) && (labelled || !field.matches('select')),
  );
}

function hasControl(element: Element): boolean {
  return element.matches('a, button') || !!element.querySelector('a, button, input');
}

/** The row around a text in a list that has one row so far, and no markup that says so. */
export function loneRowAround(text: Element): Element | undefined {
  let row: Element | undefined;
  for (let at: Element | undefined = text, level = 0; at && level < 4; at = parentOf(at), level++) {
    if (at.matches('main, body, form, section, dialog, h1, h2') || at.querySelector(`h1, h2, ${TYPED_FIELD}`)) break;
    row = at;
    if (at !== text && hasControl(at)) break;
  }
  return row && hasControl(row) ? row : undefined;
}

export function identityOf(row: Element): RowIdentity {
  const parts = [row, ...row.querySelectorAll('*')];
  const values = (pattern: RegExp): string[] =>
    parts.flatMap((part) => [...part.attributes].filter(({ name }) => pattern.test(name)).map(({ value }) => value));
  const inputs = parts.filter((part) => part.matches('input[type=hidden], input[type=checkbox], button[name]'));
  return {
    urls: values(/^(href|action|formaction|(data-)?hx-(delete|post|put|patch))$/).flatMap(
      (url) => URL.parse(url, document.baseURI)?.href ?? [],
    ),
    ids: [...values(/^data-(.*-)?(id|key|pk)$/), ...inputs.map((input) => attribute(input, 'value'))],
  };
}
