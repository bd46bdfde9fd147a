import { isGeneratedName } from '../generated';
import type { PageElement, Ref, Region, State } from '../view';
import { tidy } from '../words';
import { fieldOf, looseLabelOf } from './fields';
import { levelOf, nameOf } from './roles';
import { firstText, shownText } from './text';
import { ancestorsOf, attribute, holds, meaningfulClasses, refOf, textOf } from './tree';

const STATES: State[] = ['checked', 'selected', 'expanded', 'pressed', 'current'];
const HINTS = ['title', 'alt', 'data-testid', 'data-action', 'data-method', 'data-icon', 'icon', 'svgicon', 'name'];
const SUBMIT_BUTTON =
  'form button:not([type=button], [type=reset]), button[form], input[type=submit], input[type=image]';
export const LONGEST_TEXT = 300;

function isCovered(element: Element): boolean {
  const { left, top, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
  const root = element.getRootNode() as Document | ShadowRoot;
  const hit = root.elementFromPoint(left + width / 2, top + height / 2);
  if (!hit || holds(element, hit) || holds(hit, element)) return false;
  // What is scrolled out of its pane lies under something else until it is scrolled back.
  const scrolls = (at: Element): boolean =>
    at.scrollHeight > at.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(at).overflowY);
  return !ancestorsOf(element).some((at) => scrolls(at) && top + height / 2 > at.getBoundingClientRect().bottom);
}

function statesOf(element: Element): PageElement['states'] {
  const states: PageElement['states'] = {};
  for (const state of STATES) states[state] = element.getAttribute(`aria-${state}`) ?? undefined;
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type))
    states.checked = String(element.checked);
  return states;
}

function hintsOf(element: Element): Pick<PageElement, 'caption' | 'hint'> {
  const parts = [element, ...[...element.querySelectorAll('i, svg, img, span, mat-icon')].slice(0, 3)];
  const values = parts.flatMap((part) => HINTS.map((name) => attribute(part, name)));
  const ids = parts.map((part) => attribute(part, 'id')).filter((id) => !isGeneratedName(id));
  const captions = [...values, ...ids].filter(Boolean);
  // An icon's class may end in a number, as `trash-2` does.
  const classes = parts
    .toReversed()
    .flatMap((part) =>
      part.matches('svg, i')
        ? [...part.classList].filter((name) => !isGeneratedName(name.replace(/-\d$/, '')))
        : meaningfulClasses(part),
    );
  return {
    caption: captions.find((caption) => caption.length > 3),
    hint: [...captions, ...classes].join(' ').slice(0, LONGEST_TEXT),
  };
}

export function describe(
  element: Element,
  kind: PageElement['kind'],
  role: string,
  style: CSSStyleDeclaration,
  { region, dialog, message }: { region: Region; dialog?: Ref; message?: PageElement['message'] },
): PageElement {
  const acts = kind === 'control' || kind === 'field';
  const text =
    kind === 'field' ? '' : (kind === 'text' ? shownText(element) : firstText(element)).slice(0, LONGEST_TEXT);
  const name = (
    (acts && (role || kind === 'field') ? tidy(nameOf(element)) || looseLabelOf(element) : '') || text
  ).slice(0, LONGEST_TEXT);
  const described: PageElement = {
    ref: refOf(element),
    kind,
    tag: element.localName,
    role,
    name,
    text,
    hasMoreText: text !== '' && text !== textOf(element) ? true : undefined,
    ...(acts ? hintsOf(element) : { hint: '' }),
    classes: [...element.classList],
    region,
    fontSize: parseFloat(style.fontSize),
    left: element.getBoundingClientRect().left / innerWidth,
    states: acts ? statesOf(element) : {},
    group: '',
    dialog,
    message,
    level: levelOf(element, role),
    inColumnHeader: element.closest('thead, [role=columnheader], tr:not(:has(> td))') ? true : undefined,
    column: element.closest<HTMLTableCellElement>('td, th')?.cellIndex,
    inCode: element.closest('code, pre, kbd, samp') ? true : undefined,
  };
  if (!acts) return described;
  return {
    ...described,
    href: element instanceof HTMLAnchorElement && element.hasAttribute('href') ? element.href : undefined,
    disabled: element.matches(':disabled, [aria-disabled=true], .disabled') || style.pointerEvents === 'none',
    covered: isCovered(element),
    opensMenu: /true|menu|listbox/.test(attribute(element, 'aria-haspopup')),
    submits: element.matches(SUBMIT_BUTTON),

    field: kind === 'field' ? fieldOf(element, name) : undefined,
  };
}
