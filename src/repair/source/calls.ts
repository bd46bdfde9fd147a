// A selector as the calls of Playwright's that make it, and back.
import type { Pattern, Selector } from '../../repository/address';
import type { Link } from '../../runner/inside/links';

export type Step = Pick<Link, 'method' | 'args'>;

const BY_TEXT = {
  getByText: 'text',
  getByLabel: 'label',
  getByPlaceholder: 'placeholder',
  getByTestId: 'testid',
} as const;

function fromArgument(value: unknown): string | Pattern | undefined {
  const [regex, flags] = (value as { $regex?: [string, string] } | undefined)?.$regex ?? [];
  return regex === undefined ? (value as string | undefined) : { regex, flags };
}

function toArgument(value: string | Pattern | undefined): unknown {
  return typeof value === 'object' ? { $regex: [value.regex, value.flags ?? ''] } : value;
}

function defined(options: Record<string, unknown>): unknown[] {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  return entries.length ? [Object.fromEntries(entries)] : [];
}

function fromString(text: string): Selector | undefined {
  if (/^(xpath=|\(*\/\/|\.\.)/.test(text)) return { xpath: text.replace(/^xpath=/, '') };
  const [, quote, words] = /^text=(["']?)([^/].*)\1$/.exec(text) ?? [];
  if (words) return { text: words, exact: Boolean(quote) };
  return { css: text.replace(/^css=/, '') };
}

/** Nothing for a link that only narrows, such as `first()`. */
export function selectorOfLink({ method, args: [first, second] }: Step): Selector | undefined {
  const { name, exact, level } = (second ?? {}) as Record<string, never>;
  if (method === 'locator' || method === 'frameLocator')
    return typeof first === 'string' ? fromString(first) : undefined;
  if (method === 'getByRole') return { role: String(first), name: fromArgument(name), exact, level };
  if (method === 'getByAltText' || method === 'getByTitle')
    return typeof first === 'string'
      ? { css: `[${method === 'getByTitle' ? 'title' : 'alt'}=${JSON.stringify(first)}]` }
      : undefined;
  const key = BY_TEXT[method as keyof typeof BY_TEXT] as string | undefined;
  return key ? { [key]: fromArgument(first), exact: key === 'testid' ? undefined : (exact ?? false) } : undefined;
}

/** The selector as one string, if it can be written as one. */
export function stringOf(
  { css, xpath, id, testid, text, exact, within, hasText, visible }: Selector,
  like = '',
): string | undefined {
  if (typeof hasText === 'object' || visible || (hasText && !(like && css))) return undefined;
  const prefix = /^(css|xpath)=/.exec(like)?.[0];
  if (xpath !== undefined) return (prefix === 'xpath=' ? prefix : '') + xpath;
  if (typeof text === 'string' && like.startsWith('text=') && !within)
    return `text=${exact ? JSON.stringify(text) : text}`;
  const own =
    (css && hasText ? `${css}:has-text(${JSON.stringify(hasText)})` : css) ??
    (id ? `#${id}` : testid && `[data-testid="${testid}"]`);
  const scope = within ? stringOf(within) : '';
  return own && scope !== undefined
    ? `${prefix === 'css=' ? prefix : ''}${scope} ${own}`.replace(/^(css=)? /, '$1')
    : undefined;
}

/** The calls that take the link's place. Its other options, such as `hasText` or `checked`, stay. */
export function stepsFor(selector: Selector, link?: Step): Step[] | undefined {
  const { role, name, exact, level, within, hasText, visible } = selector;
  const { name: _name, exact: _exact, level: _level, ...options } = (link?.args[1] ?? {}) as Record<string, unknown>;
  const isString = link?.method === 'locator' || link?.method === 'frameLocator';
  const text = selector.testid && !isString ? undefined : stringOf(selector, isString ? String(link.args[0]) : '');
  if (text !== undefined && (isString || !Object.keys(options).length))
    return [{ method: isString ? link.method : 'locator', args: [text, ...defined(options)] }];
  if (link?.method === 'frameLocator') return undefined;

  const [method, key] = Object.entries(BY_TEXT).find(([, own]) => selector[own] !== undefined) ?? [];
  const plain = stringOf({ ...selector, within: undefined, hasText: undefined, visible: undefined });
  const keepsOptions = link?.method === 'getByRole' && role !== undefined;
  const isExact = key === 'label' || key === 'placeholder' ? (exact ?? true) : exact;
  const own: Step | undefined =
    role !== undefined
      ? {
          method: 'getByRole',
          args: [
            role,
            ...defined({ name: toArgument(name), exact: exact || undefined, level, ...(keepsOptions ? options : {}) }),
          ],
        }
      : method && key
        ? { method, args: [toArgument(selector[key]), ...defined({ exact: isExact || undefined })] }
        : plain === undefined
          ? undefined
          : { method: 'locator', args: [plain] };
  const scope = within ? stepsFor(within) : [];
  const filter = defined({ hasText: toArgument(hasText), visible, ...(keepsOptions ? {} : options) });
  if (!own || !scope || (link?.method === 'getByRole' && !keepsOptions && Object.keys(options).length))
    return undefined;
  return [...scope, own, ...(filter.length ? [{ method: 'filter', args: filter }] : [])];
}
