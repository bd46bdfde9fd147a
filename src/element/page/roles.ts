import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import type { Region } from '../view';
import { vocabulary } from '../words';
import { attribute } from './tree';

const INSIDE_SECTION = 'article, aside, main, nav, section, [role=main], [role=dialog], dialog';

/** The role that Playwright gives the element. */
export function roleOf(element: Element): string {
  if (!element.hasAttribute('role')) {
    if (element.matches('input[type=password], input[type=date], input[type=time], input[type=datetime-local]')) {
      return 'textbox';
    }
    if (element.matches('summary')) return '';
    if (element.matches('header, footer') && element.parentElement?.closest(INSIDE_SECTION)) return '';
  }
  const role = getRole(element) ?? '';
  return ['generic', 'presentation', 'none'].includes(role) ? '' : role;
}

/** The accessible name, with the glyphs of icon fonts still in it. */
export function nameOf(element: Element): string {
  const name = computeAccessibleName(element, { computedStyleSupportsPseudoElements: true });
  return (name || attribute(element, 'placeholder')).replace(/\s+/g, ' ').trim();
}

export function levelOf(element: Element, role: string): number | undefined {
  return role === 'heading' ? Number(element.getAttribute('aria-level') ?? element.localName[1]) || 2 : undefined;
}

const LANDMARKS = ['banner', 'navigation', 'contentinfo', 'complementary', 'main'];
const WIDEST_SIDE_BAR = 0.4;
const soundsLikeSideBar = vocabulary('sidebar');
const soundsLikeNavigation = vocabulary('navbar, sidenav, topbar, breadcrumb, breadcrumbs');

export function regionOf(element: Element, role: string, around: Region): Region {
  if (LANDMARKS.includes(role)) return role as Region;
  const names = `${attribute(element, 'id')} ${attribute(element, 'class')}`;
  const isMenu =
    (role === 'menu' || role === 'menubar' || soundsLikeSideBar(names)) &&
    !!element.querySelector('a[href] ~ a[href], li ~ li a[href]');
  if ((soundsLikeNavigation(names) || (isMenu && !element.querySelector('table, h1, form'))) && !fillsWindow(element))
    return 'navigation';
  const isSidePanel = soundsLikeSideBar(names) && element.getBoundingClientRect().width < WIDEST_SIDE_BAR * innerWidth;
  return isSidePanel && (around === '' || around === 'main') ? 'complementary' : around;
}

export function fillsWindow(element: Element): boolean {
  return (
    element.getBoundingClientRect().width * Math.min(element.clientHeight, innerHeight) > 0.5 * innerWidth * innerHeight
  );
}

const soundsLikeDialog = vocabulary('modal, dialog, popup, lightbox');

/** A hint or a pop-over may call itself a dialog, and leave the page as usable as it was. */
function isModal(element: Element): boolean {
  if (element.matches(':modal, [aria-modal=true]') || getComputedStyle(document.body).pointerEvents === 'none')
    return true;
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const corner = document.elementFromPoint(2, innerHeight - 2);
  const centred = left < innerWidth / 2 && right > innerWidth / 2 && top < innerHeight / 2 && bottom > innerHeight / 3;
  return centred || (!!corner && getComputedStyle(corner).position === 'fixed' && fillsWindow(corner));
}

/** A layer that only offers a few things to press is a menu, whether or not it has that role. */
function isOnlyButtons(element: Element): boolean {
  const letters = (at: Element): number => at.textContent.replace(/\s/g, '').length;
  const inButtons = [...element.querySelectorAll('button')].reduce((sum, button) => sum + letters(button), 0);
  return inButtons === letters(element) && !element.querySelector('input, select, textarea');
}

/** A layer with buttons over a page that has content of its own, and not the frame of the app itself. */
function liesOverPage(element: Element): boolean {
  const backdrop = element.previousElementSibling;
  const covers =
    fillsWindow(element) ||
    (!!backdrop &&
      !backdrop.textContent &&
      getComputedStyle(backdrop).position === 'fixed' &&
      fillsWindow(backdrop) &&
      isModal(element));
  const textBeside = document.body.innerText.length - (element instanceof HTMLElement ? element.innerText.length : 0);
  return (
    covers &&
    textBeside > 10 &&
    !!element.querySelector('button') &&
    !element.querySelector('main, nav') &&
    !isOnlyButtons(element)
  );
}

export function isDialog(element: Element, role: string, style: CSSStyleDeclaration): boolean {
  if (role === 'dialog' || role === 'alertdialog') return isModal(element);
  if (style.position !== 'fixed') return false;
  if (!soundsLikeDialog(attribute(element, 'id'), attribute(element, 'class')) && !liesOverPage(element)) return false;
  return (
    !element.querySelector('dialog, [role=dialog], [role=alertdialog], [role=menu], [role=listbox]') &&
    !!element.textContent.trim()
  );
}

const soundsLikeError = vocabulary('error, errors, errorlist, errornote, invalid, danger, negative');
const soundsLikeMessage = vocabulary('toast, snackbar, flash, notification, alert, success, notice, feedback');
const LONGEST_MESSAGE = 300;

/** Whether the element is a status or error message, and which. */
export function messageKind(element: Element, role: string): 'error' | 'notice' | undefined {
  const names = `${attribute(element, 'id')} ${attribute(element, 'class')}`;
  const live = role === 'alert' || role === 'status' || /polite|assertive/.test(attribute(element, 'aria-live'));
  if (!live && !soundsLikeError(names) && !soundsLikeMessage(names)) return undefined;
  if (element.matches('a, button, label, input, select, textarea')) return undefined;
  if (element.querySelector('input, select, textarea, table') || element.textContent.length > LONGEST_MESSAGE) {
    return undefined;
  }
  return soundsLikeError(names) ? 'error' : 'notice';
}
