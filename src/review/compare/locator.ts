import { show, showAll, textWithGaps } from '../trace/show';
import { asMethodCall, field, NOTHING, partsOf, truthOf, type Site, type Value } from '../trace/value';
import { escapesInSelector, textsInSelector, type Text } from './selector-text';

const BY_SELECTOR = ['locator', 'frameLocator', '$', '$$', 'waitForSelector'];
const BY_TEXT = ['getByText', 'getByLabel', 'getByPlaceholder', 'getByAltText', 'getByTitle'];
const ESCAPES = ['first', 'last', 'nth', 'or', 'list'];
const OTHERS = ['getByRole', 'getByTestId', 'filter', 'and', 'contentFrame', 'owner', 'describe', 'entry'];
const METHODS = new Set([...BY_SELECTOR, ...BY_TEXT, ...ESCAPES, ...OTHERS]);

const TEXT_OPTIONS = ['name', 'description', 'text', 'label', 'placeholder', 'hasText', 'hasNotText'];

/** One call in the chain that makes a locator. */
export interface Link {
  method: string;
  args: Value[];
  site?: Site;
}

export interface Locator {
  root: Value;
  links: Link[];
}

export function asLocator(value: Value): Locator {
  const call = asMethodCall(value);
  if (!call || !METHODS.has(call.method)) return { root: value, links: [] };
  const { root, links } = asLocator(call.receiver);
  return {
    root,
    links: call.method === 'describe' ? links : [...links, { method: call.method, args: call.args, site: value.site }],
  };
}

export function showLink({ method, args }: Link): string {
  return `${method}(${showAll(args)})`;
}

export function takesOnlySelector({ method }: Link): boolean {
  return BY_SELECTOR.includes(method) || method === 'getByTestId';
}

export function isEscape({ method }: Link): boolean {
  return ESCAPES.includes(method);
}

export function textsOf(links: Link[]): Text[] {
  return links.flatMap(({ method, args }) => {
    const [first = NOTHING, options] = args;
    const own = BY_TEXT.includes(method) ? [asText(first, isExact(options) ?? false)] : [];
    const inSelector = BY_SELECTOR.includes(method) ? textsInSelector(textWithGaps(first)) : [];
    return [...own, ...inSelector, ...args.flatMap(textsInArgument)];
  });
}

/** How many ways the locator has to pass with a match that it was not written for. */
export function escapesOf(links: Link[]): number {
  const inArgument = (value: Value): number =>
    escapesOf(asLocator(value).links) +
    (field(value, 'fallback') ? 1 : 0) +
    selectorsIn(value).reduce((sum, selector) => sum + escapesInSelector(selector), 0) +
    (value.kind === 'object' ? partsOf(value).reduce((sum, part) => sum + inArgument(part), 0) : 0);
  return links.reduce((sum, link) => {
    const inSelector = BY_SELECTOR.includes(link.method) ? escapesInSelector(textWithGaps(link.args[0] ?? NOTHING)) : 0;
    return sum + Number(isEscape(link)) + inSelector + link.args.reduce((total, arg) => total + inArgument(arg), 0);
  }, 0);
}

function textsInArgument(value: Value): Text[] {
  if (value.kind !== 'object') return textsOf(asLocator(value).links);
  const own = TEXT_OPTIONS.flatMap((name) => {
    const text = field(value, name);
    const isExactByDefault = name === 'label' || name === 'placeholder';
    return text
      ? asText(text, !name.startsWith('has') && (isExact(value) ?? isExactByDefault), name === 'hasNotText')
      : [];
  });
  const nested = [...value.fields].flatMap(([name, part]) =>
    (TEXT_OPTIONS.includes(name) ? [] : textsInArgument(part)).map((text) =>
      name === 'hasNot' ? { ...text, text: `not ${text.text}` } : text,
    ),
  );
  return [...own, ...selectorsIn(value).flatMap(textsInSelector), ...nested];
}

/** Those of an entry of the page repository. */
function selectorsIn(value: Value): string[] {
  return ['css', 'xpath'].flatMap((name) => field(value, name) ?? []).map((selector) => textWithGaps(selector));
}

function isExact(options?: Value): boolean | undefined {
  const exact = field(options, 'exact');
  return exact && truthOf(exact) === true;
}

function asText(value: Value, exact: boolean, negated = false): Text {
  const text = value.kind === 'regex' ? show(value) : textWithGaps(value);
  return { text: negated ? `not ${text}` : text, exact };
}
