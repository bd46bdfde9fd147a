import { isGeneratedName } from '../../element/generated';
import { ancestorsOf, attribute, meaningfulClasses, parentOf, textOf } from '../../element/page/tree';
import { steadyRoute, steadyText } from '../../element/steady';
import { tidy } from '../../element/words';
import { INSIDE, type Target } from './api';

const ROW = 'tr, li, article, [role=row], [role=listitem], [role=option], [role=article]';
const HEADER_ROW = 'thead tr, tfoot tr';
const CONTROL = 'button, a, label, summary, input, select, textarea, [role=button], [role=tab], [role=menuitem]';
const FIELD = 'input, select, textarea';
const LONGEST_NAME = 40;
const LONGEST_TEXT = 400;

const NOUNS: [selector: string, noun: string][] = [
  ['button, [role=button], input[type=submit], input[type=button]', 'button'],
  ['a', 'link'],
  ['input[type=checkbox]', 'checkbox'],
  ['input[type=radio]', 'radio button'],
  ['select', 'dropdown'],
  ['input, textarea, [contenteditable]', 'field'],
  ['h1, h2, h3, h4, h5, h6', 'heading'],
  ['td, th', 'cell'],
  [ROW, 'row'],
  ['table', 'table'],
  ['ul, ol', 'list'],
  ['dialog, [role=dialog]', 'dialog'],
  ['[role=tab]', 'tab'],
  ['[role=alert], [role=status]', 'message'],
];

function kindOf(element: Element): string {
  return [element.localName, ...meaningfulClasses(element).sort()].join('.');
}

function siblingsOf(element: Element): Element[] {
  return [...(element.parentNode?.children ?? [])];
}

/** The rows of the list that the element is a row of. */
export function rowsBeside(element: Element): Element[] {
  if (element.matches(HEADER_ROW)) return [];
  if (element.matches(ROW)) return siblingsOf(element).filter((sibling) => sibling.localName === element.localName);
  const kind = kindOf(element);
  if (
    !kind.includes('.') ||
    !element.firstElementChild ||
    element.querySelector('input:not([type=checkbox]), select, textarea')
  )
    return [];
  const alike = siblingsOf(element).filter(
    (sibling) => sibling.localName === element.localName && kindOf(sibling) === kind,
  );
  return alike.length > 1 ? alike : [];
}

function handleOf(element: Element): string {
  const testId = attribute(element, 'data-testid');
  if (testId) return `[data-testid="${steadyText(testId).replace(/\d+/g, '…')}"]`;
  const id = attribute(element, 'id');
  return id && !isGeneratedName(id) ? `#${id}` : '';
}

function stepOf(element: Element): string {
  const href =
    element instanceof HTMLAnchorElement && URL.canParse(element.href) ? ` ${steadyRoute(element.href)}` : '';
  if (rowsBeside(element).length) return `${element.localName}*${href}`;
  const handle = handleOf(element);
  if (handle) return element.localName + handle + href;
  const kind = kindOf(element);
  const label = element.matches('button, [role=button], [role=tab]')
    ? ` "${steadyText(textOf(element)).replace(/\d+/g, '')}"`
    : '';
  const name = element.matches(FIELD) ? ` ${steadyText(attribute(element, 'name'))}` : '';
  const index = siblingsOf(element)
    .filter((sibling) => sibling.localName === element.localName && kindOf(sibling) === kind)
    .indexOf(element);
  return kind + (label || `:${index}`) + name + href;
}

export function pathOf(element: Element | undefined): string {
  if (!element || element === document.body || element === document.documentElement) return 'body';
  return ['body', ...[element, ...ancestorsOf(element)].reverse().map((at) => stepOf(at).replaceAll(INSIDE, ' '))].join(
    INSIDE,
  );
}

export function currentRoute(): string {
  // A hash that is no route may follow the scrolling.
  return location.protocol.startsWith('http')
    ? steadyRoute(location.href.replace(/#(?![/!]).*/, ''))
    : location.protocol;
}

/** The list that the element belongs to or else holds, as one of its rows. */
export function listAt(element: Element): { row: Element; relation: 'in' | 'holds' } | undefined {
  const row = [element, ...ancestorsOf(element)].find((at) => rowsBeside(at).length);
  if (row) return { row, relation: 'in' };
  const held = [...(element.querySelector(':scope > tbody') ?? element).children].find((at) => rowsBeside(at).length);
  return held && { row: held, relation: 'holds' };
}

function shortened(text: string): string {
  const steady = steadyText(tidy(text));
  return steady.length > LONGEST_NAME ? `${steady.slice(0, LONGEST_NAME).trimEnd()}…` : steady;
}

function codeName(element: Element): string {
  return (
    element.localName + (handleOf(element) || kindOf(element).slice(element.localName.length).split('.', 2).join('.'))
  );
}

function nameOf(element: Element): string {
  const noun = NOUNS.find(([selector]) => element.matches(selector))?.[1];
  const label = element.matches(FIELD) ? (element as HTMLInputElement).labels?.[0]?.textContent : textOf(element);
  const value = element.matches('input[type=submit], input[type=button]') ? attribute(element, 'value') : '';
  const shown = shortened(attribute(element, 'aria-label') || label || value || attribute(element, 'placeholder'));
  if (!shown) return `the ${noun ?? 'element'} ${codeName(element)}`;
  return noun && (element.matches(CONTROL) || noun === 'heading')
    ? `the "${shown}" ${noun}`
    : `the ${noun ?? 'text'} "${shown}"`;
}

function listName(row: Element): string {
  const list = row.closest('table') ?? parentOf(row) ?? row;
  const label = shortened(attribute(list, 'aria-label'));
  const noun = list.localName === 'table' ? 'table' : 'list';
  return `the ${noun} ${label ? `"${label}"` : codeName(list)}`.replace('table table', 'table');
}

export function targetOf(element: Element): Target {
  const list = listAt(element);
  return {
    route: currentRoute(),
    path: pathOf(element),
    name: nameOf(element),
    text: element.matches(FIELD) ? '' : textOf(element).slice(0, LONGEST_TEXT),
    isPassword: element.matches('input[type=password]'),
    list: list && {
      path: pathOf(parentOf(list.row)),
      name: listName(list.row),
      rows: rowsBeside(list.row).length,
      relation: list.relation,
    },
  };
}
