import { escapeRegExp } from '../../project/escape-reg-exp';
import type { Selector } from '../../repository/address';
import { isGeneratedName, isId, isStateClass } from '../generated';
import type { Purpose } from '../view';
import { tidy } from '../words';
import { isField, looseLabelOf } from './fields';
import { levelOf, nameOf, roleOf } from './roles';
import { firstText } from './text';
import { ancestorsOf, attribute, holds, meaningfulClasses, textOf } from './tree';

const TEST_ATTRIBUTES = ['data-test', 'data-test-id', 'data-cy', 'data-qa'];
const SCOPE_ROLES = new Set(
  'dialog alertdialog navigation main banner contentinfo complementary search tabpanel tablist menu listbox table grid list toolbar'.split(
    ' ',
  ),
);
/** These roles are landmarks only when they have a name. */
const NAMED_SCOPE_ROLES = new Set(['form', 'region', 'group']);
const SECTIONS = 'form, thead, tbody, header, footer, section, aside';
const LONGEST_NAME = 60;

function byAttribute(element: Element, name: string): Selector[] {
  const value = attribute(element, name);
  if (!value || value.length > 2 * LONGEST_NAME || /[\n\r\f]/.test(value)) return [];
  if (value.split(/[/?&=#]/).some(isId)) return [];
  return [{ css: `${element.localName}[${name}="${value.replace(/["\\]/g, '\\$&')}"]` }];
}

function byTestId(element: Element): Selector[] {
  const testid = attribute(element, 'data-testid');
  const own = testid && !testid.split(/[-_]/).some(isId) ? [{ testid }] : [];
  return [...own, ...TEST_ATTRIBUTES.flatMap((name) => byAttribute(element, name))];
}

function byId(element: Element): Selector[] {
  return attribute(element, 'id') && !isGeneratedName(attribute(element, 'id'))
    ? [{ id: attribute(element, 'id') }]
    : [];
}

function byClass(element: Element): Selector[] {
  const custom = element.localName.includes('-') ? [{ css: element.localName }] : [];
  const classes = meaningfulClasses(element).sort((a, b) => b.length - a.length);
  return [...custom, ...classes.slice(0, 3).map((name) => ({ css: `.${name}` }))];
}

function byParent({ parentElement, localName }: Element): Selector[] {
  const parents = parentElement ? [...byId(parentElement), ...byClass(parentElement).slice(0, 1)] : [];
  return parents.map(({ id, css }) => ({ css: `${css ?? `#${id}`} > ${localName}` }));
}

function byLooseLabel(element: Element): Selector[] {
  const label = isField(element) ? looseLabelOf(element) : '';
  return label ? [{ css: `label:text-is(${JSON.stringify(label)}) + ${element.localName}` }] : [];
}

/** The message that follows a field. */
function byField(element: Element): Selector[] {
  const field = element.previousElementSibling;
  const [mark] = byClass(element);
  const ways = field && isField(field) && mark ? [...byId(field), ...byAttribute(field, 'name')] : [];
  return ways.map(({ id, css }) => ({ css: `${css ?? `#${id}`} + ${mark?.css}` }));
}

/** For a card that has nothing but utility classes: what it holds, else those classes together. */
function byBuild(element: Element): Selector[] {
  const control = [...element.children].find((child) => child.matches('input[type=checkbox], a, button, h2, h3, h4'));
  if (!element.childElementCount) return [];
  const part = control?.matches('input') ? 'input[type=checkbox]' : control?.localName;
  const classes = [...element.classList]
    .filter((name) => /^[a-z]+(-[a-z\d]+)*$/.test(name) && !isStateClass(name))
    .slice(0, 4);
  const own = [element.localName, ...classes].join('.');
  return [
    ...(control?.matches('input') ? [`${element.localName}:has(> ${part})`] : []),
    ...(classes.length > 1 ? [own] : []),
    ...(part ? [`${own}:has(> ${part})`] : []),
  ].map((css) => ({ css }));
}

function byColumn(element: Element): Selector[] {
  return element instanceof HTMLTableCellElement
    ? [{ css: `tbody ${element.localName}:nth-child(${element.cellIndex + 1})` }]
    : [];
}

function byName(element: Element, role: string): Selector[] {
  const raw = nameOf(element);
  const name = tidy(raw.replace(/[▲▼△▽▴▾↑↓↕]/g, ''));
  if (!/[\p{L}\p{N}\p{Emoji_Presentation}]/u.test(name) || name.length > LONGEST_NAME) return [];
  if (isField(element) && (!role || element.matches('[type=password], [type^=date], [type=time]')))
    return [{ label: name }];
  if (!role) return [];
  // An icon font puts its glyph in the name.
  const besideGlyph = { role, name: { regex: `^\\W*${escapeRegExp(name)}\\W*$` } };
  return name === raw ? [{ role, name, exact: true }] : [{ role, name }, ...(/\d/.test(name) ? [] : [besideGlyph])];
}

function byText(element: Element): Selector[] {
  const text = firstText(element);
  if (!/[\p{L}\p{N}]/u.test(text) || text.length > 2 * LONGEST_NAME || isField(element)) return [];
  const role = roleOf(element);
  const marks = [
    ...(role && role !== 'paragraph' ? [{ role }] : []),
    ...byClass(element).slice(0, 1),
    { css: element.localName },
  ];
  return [{ text, exact: true }, ...marks.map((mark) => ({ ...mark, hasText: text }))];
}

function byChoice(element: Element): Selector[] {
  const [name, value] = [attribute(element, 'name'), attribute(element, 'value')];
  return element.matches('input[type=radio]') && /^[\w-]+$/.test(name + value)
    ? [{ css: `input[name="${name}"][value="${value}"]` }]
    : [];
}

/** Tells a link in a menu from another with the same words and the same target. */
function byClassAndLink(element: Element): Selector[] {
  const [link] = byAttribute(element, 'href');
  return link
    ? meaningfulClasses(element)
        .slice(0, 2)
        .map((name) => ({ css: `${link.css}.${name}` }))
    : [];
}

function byIcon(element: Element): Selector[] {
  const icon =
    element.matches('a, button') &&
    !/[\p{L}\p{N}]/u.test(textOf(element)) &&
    element.querySelector('svg, i, img, mat-icon');
  if (!icon) return [];
  const testid = attribute(icon, 'data-testid');
  const marks = [
    ...(/^[\w-]+$/.test(testid) ? [`[data-testid="${testid}"]`] : []),
    ...[...icon.classList].filter((name) => /^[a-z]+(-[a-z]+)+-\d$/.test(name)).map((name) => `.${name}`),
    ...byClass(icon).map(({ css }) => css),
  ];
  return marks.map((mark) => ({ css: `${element.localName}:has(${mark})` }));
}

/** Ways to find the element, best first. The caller tries which of them is unique. */
export function selectorsFor(element: Element, purpose: Purpose): Selector[] {
  const role = roleOf(element);
  const level = levelOf(element, role);
  const byRole: Selector[] = role && role !== 'paragraph' && role !== 'cell' ? [{ role, level }] : [];
  if (purpose === 'read') {
    const tag = element.matches('div, span, td') ? [] : [{ css: element.localName }];
    // These roles say too little: a list may be a menu or a form's errors.
    if (role === 'list' || role === 'group')
      return [...byTestId(element), ...byId(element), ...byClass(element), ...byRole];
    return [
      ...byTestId(element),
      ...byRole,
      ...byId(element),
      ...byField(element),
      ...byClass(element),
      ...byColumn(element),
      ...tag,
      ...byParent(element),
      ...byBuild(element),
    ];
  }
  const placeholder = attribute(element, 'placeholder');
  return [
    ...byTestId(element),
    ...byName(element, role),
    ...(placeholder ? [{ placeholder }] : []),
    ...byText(element),
    ...['aria-label', 'title'].flatMap((name) => byAttribute(element, name)),
    ...byLooseLabel(element),
    ...byChoice(element),
    ...(role === 'checkbox' ? byRole : []),
    ...byId(element),
    ...['name', 'href'].flatMap((name) => byAttribute(element, name)),
    ...byClassAndLink(element),
    ...byIcon(element),
    ...byClass(element),
    ...(role && nameOf(element).length === 1 ? [{ role, name: nameOf(element) }] : []),
    ...byRole,
    ...byAttribute(element, 'type'),
    ...(element.matches('input:focus, textarea:focus') ? [{ css: `${element.localName}:focus` }] : []),
    ...(element.matches('label, summary, iframe, textarea, select') ? [{ css: element.localName }] : []),
  ];
}

function byScopeRole(element: Element): Selector[] {
  const role = roleOf(element);
  if (!SCOPE_ROLES.has(role) && !NAMED_SCOPE_ROLES.has(role)) return [];
  const name = tidy(nameOf(element));
  if (name && name.length <= LONGEST_NAME) return [{ role, name }, ...(SCOPE_ROLES.has(role) ? [{ role }] : [])];
  return SCOPE_ROLES.has(role) ? [{ role }] : [];
}

/** A section is told from its like by the heading that it starts with. */
function byHeading(element: Element): Selector[] {
  const heading = element.querySelector('h2, h3, h4, legend, summary, caption');
  const text = heading ? textOf(heading) : '';
  if (!text || text.length > LONGEST_NAME) return [];
  const mark = element.matches('div') ? byClass(element)[0] : { css: element.localName };
  return mark ? [{ ...mark, hasText: text }] : [];
}

/** Whether a scope would also take in this element. Playwright has the last word; this saves asking it. */
function takesIn(scope: Selector, element: Element): boolean {
  const { css, role, name, testid, hasText } = scope;
  if (typeof hasText === 'string' && !textOf(element).includes(hasText)) return false;
  if (testid) return attribute(element, 'data-testid') === testid;
  return css ? element.matches(css) : !!role && !name && roleOf(element) === role;
}

export function scopesFor(wanted: Element[], others: Element[]): Selector[] {
  const [first] = wanted;
  if (!first) return [];
  const aroundOthers = new Set(others.flatMap((other) => [other, ...ancestorsOf(other)]));
  const apart = ancestorsOf(first).filter((at) => !aroundOthers.has(at));
  const holdsAll = (at: Element): boolean => wanted.every((element) => holds(at, element));
  // For a column, each cell has an ancestor of its own, and one selector finds them all.
  const [common, repeated] = [apart.filter(holdsAll), apart.filter((at) => !holdsAll(at))];
  const scopes = [
    ...repeated.flatMap((at) => [...byClass(at), ...byColumn(at)]),
    ...[byScopeRole, byTestId, byId, byHeading, byClass].flatMap((strategy) => common.flatMap(strategy)),
    ...common.filter((at) => at.matches(SECTIONS)).map((at) => ({ css: at.localName })),
  ];
  return scopes.filter((scope) => ![...aroundOthers].some((at) => !others.includes(at) && takesIn(scope, at)));
}
