import type { Fingerprint } from '../fingerprint';
import { isGeneratedName } from '../generated';
import { steadyRoute, steadyText, withoutTyped } from '../steady';
import { tidy } from '../words';
import { isField, looseLabelOf } from './fields';
import { nameOf, roleOf } from './roles';
import { ancestorsOf, attribute, childNodesOf, meaningfulClasses, textOf } from './tree';

const CONTROL =
  'a[href], button, summary, input[type=submit], input[type=button], input[type=reset], input[type=image], [onclick], [role=button], [role=link], [role=tab], [role^=menuitem], [role=switch], [role=option]';
const HEADING = 'h1, h2, h3, h4, h5, h6, legend, caption, summary, [role=heading]';
const LANDMARK =
  'header, nav, main, aside, footer, form, dialog, table, thead, [role=banner], [role=navigation], [role=main], [role=dialog], [role=search], [role=menu], [role=tablist]';
const LANDMARK_TAGS: Record<string, string> = { banner: 'header', navigation: 'nav' };
const ROW = 'tr, li, article, [role=row], [role=listitem]';
const UNSEEN = 'head, script, style, template, noscript, option, svg *';
const ATTRIBUTES = 'id name type for placeholder title alt data-testid data-test data-test-id data-cy data-qa'.split(
  ' ',
);
const NAMED_BY_AUTHOR = '[aria-label], [aria-labelledby], img';
const LONGEST_TEXT = 80;
const MOST_ANCESTOR_MARKS = 6;

interface Placed {
  /** Its own texts are those from `from` up to `to`, in the page's list. */
  from: number;
  to: number;
  heading?: Element;
}

/** The page at one moment, read in one walk. */
export class Survey {
  readonly places = new Map<Element, Placed>();
  readonly texts: string[] = [];
  private heading?: Element;

  constructor(private readonly typed: string[]) {
    this.visit(document.documentElement);
  }

  /** Without what the test typed, and what differs from run to run. */
  clean(text = ''): string | undefined {
    const untyped = withoutTyped(tidy(text), this.typed);
    return steadyText(untyped.replaceAll(location.host, '…')).slice(0, LONGEST_TEXT) || undefined;
  }

  fingerprint(element: Element): Fingerprint {
    const { from = 0, to = 0, heading } = this.places.get(element) ?? {};
    const ancestors = ancestorsOf(element);
    const kind = kindOf(element);
    const isNamed = kind === 'control' || kind === 'field' || element.matches(NAMED_BY_AUTHOR);
    const name = isNamed ? this.clean(nameOf(element) || looseLabelOf(element)) : undefined;
    const text = kind === 'field' ? undefined : this.clean(textOf(element));
    const print: Fingerprint = {
      kind,
      tag: element.localName,
      role: roleOf(element) || undefined,
      name,
      text,
      attributes: this.attributesOf(element),
      classes: meaningfulClasses(element).sort(),
      target: this.targetOf(element),
      heading: heading && heading !== element ? this.clean(textOf(heading)) : undefined,
      landmarks: ancestors
        .filter((at) => at.matches(LANDMARK))
        .map((at) => LANDMARK_TAGS[attribute(at, 'role')] ?? (attribute(at, 'role') || at.localName)),
      ancestors: [...new Set(ancestors.flatMap(marksOf))].slice(0, MOST_ANCESTOR_MARKS),
      before: this.clean(this.texts[from - 1]),
      after: this.clean(this.texts[to]),
      row: this.rowOf(ancestors, from, to),
      column: this.columnOf(element),
    };
    const isEmpty = (value: unknown): boolean =>
      value === undefined || (typeof value === 'object' && !Object.keys(value ?? {}).length);
    return Object.fromEntries(Object.entries(print).filter(([, value]) => !isEmpty(value))) as unknown as Fingerprint;
  }

  private visit(element: Element): void {
    if (element.matches(UNSEEN)) return;
    const place: Placed = { from: this.texts.length, to: 0, heading: this.heading };
    const isShown = element.checkVisibility({ visibilityProperty: true }) || element instanceof HTMLSlotElement;
    if (isShown && element.matches(HEADING)) this.heading = element;
    this.places.set(element, place);
    for (const node of childNodesOf(element)) {
      if (node instanceof Element) this.visit(node);
      else if (isShown && node instanceof Text && /[\p{L}\p{N}]/u.test(node.data)) this.texts.push(node.data);
    }
    place.to = this.texts.length;
  }

  private attributesOf(element: Element): Record<string, string> {
    const names = element.matches('input[type=radio]') ? [...ATTRIBUTES, 'value'] : ATTRIBUTES;
    const kept = names.filter(
      (name) => attribute(element, name) && !(/^(id|for)$/.test(name) && isGeneratedName(attribute(element, name))),
    );
    return Object.fromEntries(kept.map((name) => [name, this.clean(attribute(element, name)) ?? '']));
  }

  private targetOf(element: Element): string | undefined {
    const form = element.matches('button:not([type=button]), input[type=submit]')
      ? (element as HTMLButtonElement).form
      : undefined;
    const address = element.matches('a, iframe')
      ? attribute(element, 'href') || attribute(element, 'src')
      : form && attribute(form, 'action');
    if (!address || address === '#' || !URL.canParse(address, document.baseURI)) return undefined;
    const url = new URL(address, document.baseURI);
    return url.protocol.startsWith('http')
      ? this.clean((url.host === location.host ? '' : url.host) + steadyRoute(url.href) + url.search)
      : undefined;
  }

  private rowOf(ancestors: Element[], from: number, to: number): string | undefined {
    const row = this.places.get(ancestors.find((at) => at.matches(ROW)) as Element);
    if (!row) return undefined;
    return this.clean(row.from < from ? this.texts[row.from] : to < row.to ? this.texts[to] : undefined);
  }

  private columnOf(element: Element): string | undefined {
    const cell = element.closest<HTMLTableCellElement>('tbody > tr > td, tbody > tr > th');
    const heading = cell?.closest('table')?.tHead?.rows[0]?.cells[cell.cellIndex];
    return heading ? this.clean(textOf(heading)) : undefined;
  }
}

function kindOf(element: Element): Fingerprint['kind'] {
  if (element.matches('iframe, frame')) return 'frame';
  if (element.matches(CONTROL)) return 'control';
  if (isField(element)) return 'field';
  return childNodesOf(element).some((node) => node instanceof Text && node.data.trim()) ? 'text' : 'box';
}

/** As they stand in a CSS selector. */
export function marksOf(element: Element): string[] {
  const id = attribute(element, 'id');
  return [...(id && !isGeneratedName(id) ? [`#${id}`] : []), ...meaningfulClasses(element).map((name) => `.${name}`)];
}
