import { inFront, isChrome, rowOf } from '../element/look';
import { labelOf } from '../element/names';
import { ANY_ID, localUrl, routeOf, urlPattern } from '../element/route';
import { isStable, stablePart } from '../element/stable-text';
import type { PageElement, View } from '../element/view';
import { vocabulary } from '../element/words';
import {
  isDestructive,
  soundsDestructive,
  soundsLikeAnAction,
  soundsLikeCreating,
  soundsLikeDeleting,
} from '../guard/meaning';
import { AVOIDED, isAppOrigin, isAvoided, type Rules } from '../guard/policy';
import { outgoing } from '../guard/request';
import { MARKER } from '../project/marker';
import { isWayOut, soundsLikeSigningIn } from '../sign-in/recognise';
import { formsIn, isChoiceForm, isSearchField } from './forms';
import { isSelectedTab } from './screens';

/** Which controls are tried first. */
const WEIGHTS = {
  create: 70,
  newRoute: 55,
  tab: 50,
  listControl: 45,
  menu: 40,
  button: 35,
  link: 30,
  toggle: 25,
  inForm: 12,
  unnamed: 10,
};
const FILE =
  /\/(raw|rss|feed)\/|\.(pdf|zip|gz|tgz|tar|csv|tsv|xlsx?|docx?|pptx?|png|jpe?g|gif|svg|mp[34]|webm|exe|dmg|json|xml|txt|eml|ics|rss|ya?ml)$/i;

export const soundsLikeSorting = vocabulary('sort, sorting, order, ordering');
export const soundsLikePaging = vocabulary(
  'next, previous, prev, older, newer, go to page, show more, load more, last page, pagination',
);
export const soundsLikeClosing = vocabulary('close, cancel, dismiss, no');
const soundsLikeAccountMenu = vocabulary('account, profile, avatar, user menu');
const soundsLikeDownloading = vocabulary('download, export, print');
const soundsLikeBacking = vocabulary('cancel, back');

export type Way = { weight: number; destructive: boolean; option?: string } | { what?: string; why?: string };

/** Equal for the same control after a reload, and for its twins on other screens. */
export function keyOf({ kind, role, name, hint, href }: PageElement): string {
  return [
    kind,
    role,
    /\p{L}/u.test(name) ? stablePart(name) : name,
    hint.replace(/\d+/g, ''),
    href && urlPattern(href),
  ].join('|');
}

/** Whether a link leads anywhere, or is a button in disguise. */
export function leadsAway({ href }: PageElement, view: View): boolean {
  return (
    !!href &&
    !href.startsWith('javascript:') &&
    href.replace(/#$/, '') !== view.url.replace(/#.*/, '') + (href.endsWith('#') ? '' : new URL(view.url).hash)
  );
}

function isCurrent(element: PageElement): boolean {
  return isSelectedTab(element) || (element.role === 'radio' && element.states.checked === 'true');
}

function wayByLink(element: PageElement, view: View, rules: Rules, knownRoutes: Set<string>): Way {
  const url = new URL(element.href ?? '');
  if (!url.protocol.startsWith('http')) return {};
  if (!isAppOrigin(url, rules)) return { what: 'links to other sites', why: 'they leave the app' };
  if (isAvoided(url, rules)) return { why: AVOIDED };
  if (FILE.test(url.pathname) || (soundsLikeDownloading(element.name) && !element.field))
    return { why: 'it downloads a file' };
  if (
    (soundsLikeAnAction(element.name, url.hash) &&
      !(soundsLikeBacking(element.name) && knownRoutes.has(routeOf(url.href)))) ||
    isDestructive(outgoing('GET', url.href, 'page')) ||
    /\b(delete|destroy|danger)/i.test(element.hint)
  ) {
    return { why: 'it sounds destructive' };
  }
  const isNew = !knownRoutes.has(routeOf(url.href));
  const weight =
    soundsLikeCreating(element.name, url.pathname) && isNew
      ? WEIGHTS.create
      : isNew
        ? WEIGHTS.newRoute
        : routeOf(url.href) === routeOf(view.url)
          ? WEIGHTS.listControl
          : WEIGHTS.link;
  return { weight, destructive: false };
}

/** The options of a select that are worth choosing. */
export function optionsOf({ field }: PageElement): string[] {
  return (field?.options ?? [])
    .filter(({ label, value, selected }) => value && !selected && isStable(label) && !soundsDestructive(label))
    .map(({ label }) => label);
}

/** How and how soon to try a control, or why not to. */
export function wayToTry(element: PageElement, view: View, rules: Rules, knownRoutes: Set<string>): Way {
  const { name, hint, field, role } = element;
  const within = rowOf(view, element);
  if (
    element.disabled ||
    element.covered ||
    isCurrent(element) ||
    isWayOut(element) ||
    soundsLikeSigningIn(name) ||
    /^(skip|jump) to\b/i.test(name)
  )
    return {};
  if (
    MARKER.test(`${name} ${element.href} ${within?.row.text}`) ||
    (field && !/^(checkbox|radio|select|picker)$/.test(field.type))
  )
    return {};
  if (leadsAway(element, view)) return wayByLink(element, view, rules, knownRoutes);
  if (
    element.href &&
    localUrl(element.href) === localUrl(view.url) &&
    !element.href.endsWith('#') &&
    role === 'link' &&
    !element.opensMenu
  )
    return {};
  if (soundsLikeDownloading(name) && !element.opensMenu && !field && role !== 'option')
    return { why: 'it downloads a file' };

  const form = formsIn(view).find((candidate) => candidate.form.ref === element.form);
  const typedForm = !!form && form.typed.some((at) => !isSearchField(at));
  const isRealForm = typedForm && !!form.submit;
  if (form && element === form.submit && isChoiceForm(form, view))
    return { weight: WEIGHTS.button, destructive: false };
  if (isRealForm && (field || element.submits || element === form.submit)) return {};
  if (form?.typed.length && element === form.submit) return {};
  const discloses = !!element.states.expanded || element.tag === 'summary' || role === 'tab';
  // The pickers and buttons of a form are tried by filling it.
  if (isRealForm && (!discloses || role === 'combobox' || element.opensMenu)) return {};
  if (view.dialogs.length && soundsLikeClosing(labelOf(element))) return {};
  const destructive = soundsDestructive(name || hint) || soundsLikeDeleting(hint);
  if (destructive && ((within && !within.list.simple) || routeOf(view.url).includes(ANY_ID)))
    return { why: 'it acts on an existing record' };

  const weight = isRealForm
    ? WEIGHTS.inForm
    : role === 'tab'
      ? WEIGHTS.tab
      : soundsLikeCreating(name) && !within
        ? WEIGHTS.create
        : field?.options || element.inColumnHeader || soundsLikePaging(name, hint)
          ? WEIGHTS.listControl
          : soundsLikeAccountMenu(name, hint)
            ? WEIGHTS.newRoute
            : element.opensMenu || element.states.expanded
              ? isChrome(element)
                ? WEIGHTS.newRoute
                : WEIGHTS.menu
              : element.states.checked
                ? WEIGHTS.toggle
                : labelOf(element)
                  ? WEIGHTS.button
                  : WEIGHTS.unnamed;
  return { weight, destructive };
}

export function controlsIn(view: View): PageElement[] {
  return inFront(view).filter(({ kind }) => kind === 'control' || kind === 'field');
}

/** The controls of `after` that `before` did not have. */
export function newControls(before: View, after: View): PageElement[] {
  const earlier = new Set(before.elements.flatMap((at) => [at.ref, ...(at.row ? [] : [keyOf(at)])]));
  return controlsIn(after).filter((at) => !earlier.has(at.ref) && !earlier.has(keyOf(at)));
}

/** What a control belongs to: its own label for a select, else the heading just above its group. */
export function topicOf(element: PageElement, view: View): string {
  if (element.field?.options) return labelOf(element);
  const above = element.row
    ? view.elements[view.elements.findIndex((at) => at.group === element.group) - 1]
    : undefined;
  return above && ((above.level ?? 0) > 1 || above.tag === 'summary' || above.tag === 'legend') ? labelOf(above) : '';
}

/** The label of a control. An arrow in a column's header is called after the column. */
export function calledIn(view: View, element: PageElement): string {
  const header =
    element.inColumnHeader && element.name !== element.text
      ? view.elements.find((at) => at.inColumnHeader && at.column === element.column && at.text)
      : undefined;
  return labelOf(header ? { ...header, name: header.text } : element);
}
