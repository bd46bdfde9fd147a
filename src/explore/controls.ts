import { isPlural } from 'pluralize';
import { inFront, isChrome, rowOf } from '../element/look';
import { labelOf, withoutChoice } from '../element/names';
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
const soundsLikeShowing = vocabulary(
  'view, show, detail, edit, change, history, preview, overview, summary, info, profile, log, new, add, index',
);
const soundsLikeDoing = vocabulary(
  'make, set, star, pin, like, follow, assign, promote, move, duplicate, copy, clone, run, start, stop, send, resend, retry',
);
const soundsLikeDownloading = vocabulary('download, export, print');
const soundsLikeBacking = vocabulary('cancel, back');

export type Way = { weight: number; destructive: boolean; option?: string } | { what?: string; why?: string };

/** Equal for the same control after a reload, and for its twins on other screens. */
export function keyOf(element: PageElement): string {
  const { kind, role, hint, href } = element;
  const name = withoutChoice(element);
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

/** A link such as `/contacts/1/vip` that only has a symbol, or stands in a row and does not say that it shows something. */
function actsOnRecord({ name, inData, hint }: PageElement, url: URL): boolean {
  const [, tail] = /:id\/([^/#]+)\/?$/.exec(routeOf(url.href)) ?? [];
  const wordless = !/\p{L}/u.test(name);
  const verb = tail ?? url.searchParams.get('action') ?? url.searchParams.get('do');
  if (!verb) return wordless && !!inData && /^[★☆♥♡✓✔↑↓▲▼+−-]/u.test(name);
  const shows = soundsLikeShowing(verb, wordless ? hint : '') || isPlural(verb);
  return !shows && (wordless || !!inData || soundsLikeDoing(name));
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
  if (actsOnRecord(element, url)) return { why: 'it may change an existing record' };
  // A link beside a field opens a helper, whose page is better reached from the menu.
  if (belongsToForm(element, view)) return { weight: WEIGHTS.unnamed, destructive: false };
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

function isPointless(element: PageElement, view: View): boolean {
  const { name, href, field, role } = element;
  const ofTestData = MARKER.test(`${name} ${href} ${rowOf(view, element)?.row.text}`);
  const toHere =
    !!href && localUrl(href) === localUrl(view.url) && !href.endsWith('#') && role === 'link' && !element.opensMenu;
  const typedInto = !!field && !/^(checkbox|radio|select|picker)$/.test(field.type);
  const closes = view.dialogs.length > 0 && soundsLikeClosing(labelOf(element));
  const aboutSession = isWayOut(element) || soundsLikeSigningIn(name);
  return (
    !!element.disabled ||
    !!element.covered ||
    isCurrent(element) ||
    ofTestData ||
    toHere ||
    typedInto ||
    closes ||
    aboutSession ||
    /^(skip|jump) to\b/i.test(name)
  );
}

/** The fields, pickers and buttons of a form are tried by filling it, and only its sections by themselves. */
function belongsToForm(element: PageElement, view: View): boolean {
  const form = formsIn(view).find((candidate) => candidate.form.ref === element.form || candidate.submit === element);
  if (!form?.submit || !form.typed.length) return false;
  if (element === form.submit) return !isChoiceForm(form, view);
  const discloses =
    (!!element.states.expanded && !element.opensMenu && element.role !== 'combobox') ||
    element.tag === 'summary' ||
    element.role === 'tab';
  return !form.typed.every(isSearchField) && !discloses;
}

function weightOf(element: PageElement, { credentials }: Rules): number {
  const { name, hint, field, role, states } = element;
  const isMenu = !!element.opensMenu || !!states.expanded;
  const ofUser =
    soundsLikeAccountMenu(name, hint) || (!!credentials && name.toLowerCase().includes(credentials.user.toLowerCase()));
  if (role === 'tab') return WEIGHTS.tab;
  if (soundsLikeCreating(name) && !element.inData) return WEIGHTS.create;
  if (ofUser || (isMenu && isChrome(element))) return WEIGHTS.newRoute;
  if (field?.options || element.inColumnHeader || soundsLikePaging(name, hint)) return WEIGHTS.listControl;
  if (isMenu) return WEIGHTS.menu;
  if (states.checked) return WEIGHTS.toggle;
  return labelOf(element) ? WEIGHTS.button : WEIGHTS.unnamed;
}

/** How and how soon to try a control, or why not to. */
export function wayToTry(element: PageElement, view: View, rules: Rules, knownRoutes: Set<string>): Way {
  const { name, hint, field, role } = element;
  if (isPointless(element, view)) return {};
  if (leadsAway(element, view)) return wayByLink(element, view, rules, knownRoutes);
  if (belongsToForm(element, view)) return {};
  if (soundsLikeDownloading(name) && !element.opensMenu && !field && role !== 'option')
    return { why: 'it downloads a file' };
  const destructive = soundsDestructive(name || hint) || soundsLikeDeleting(hint);
  if (destructive && (element.inData || routeOf(view.url).includes(ANY_ID)))
    return { why: 'it is never pressed for an existing record' };
  return { weight: weightOf(element, rules), destructive };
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
