import type { BrowserContext, Frame, Page } from '@playwright/test';
import { MARKER } from '../project/marker';
import type { List, PageElement, Ref, Row, View } from './view';

const SMALLEST_FRAME = 30;
const LARGE_FONT = 18;
/** What starts this far to the right is a side panel. */
const SIDE_PANEL = 0.6;

export async function addPageScript(context: BrowserContext): Promise<void> {
  await context.addInitScript({ path: require.resolve('#page-script') });
}

/** A view of a page and its frames, and the frame in which each of its elements lives. */
export interface Look {
  view: View;
  frameOf(ref: Ref): Frame;
}

const documentOf = (ref: Ref): string => ref.slice(0, ref.indexOf('-'));

async function scan(frame: Frame, knownLists: string[]): Promise<View | undefined> {
  const json = await frame.evaluate((options) => window.__achilles?.scan(options), {
    knownLists,
    rowText: MARKER.source,
  });
  return json ? (JSON.parse(json) as View) : undefined;
}

async function isShown(frame: Frame): Promise<boolean> {
  const owner = await frame.frameElement();
  const box = await owner.boundingBox();
  await owner.dispose();
  return !!box && Math.min(box.width, box.height) >= SMALLEST_FRAME;
}

export async function look(page: Page, knownLists: string[]): Promise<Look> {
  const view = await scan(page.mainFrame(), knownLists);
  if (!view) throw new Error('the page is not a web page');
  const frames = new Map<string, Frame>();
  for (const frame of page.frames()) {
    if (frame === page.mainFrame() || !/^(https?|about|blob):/.test(frame.url())) continue;
    // A frame can be removed at any moment; then there is nothing of it to see.
    const inner = await isShown(frame)
      .then((shown) => (shown ? scan(frame, knownLists) : undefined))
      .catch(() => undefined);
    if (!inner?.elements[0]) continue;
    frames.set(documentOf(inner.elements[0].ref), frame);
    view.elements.push(...inner.elements.map((element) => ({ ...element, inFrame: true })));
    view.lists.push(...inner.lists);
    view.forms.push(...inner.forms);
  }
  return { view, frameOf: (ref) => frames.get(documentOf(ref)) ?? page.mainFrame() };
}

/** The header, menus and footer, which every screen repeats. */
export function isChrome({ region }: PageElement | List): boolean {
  return region === 'banner' || region === 'navigation' || region === 'contentinfo';
}

/** The elements that a user can reach: those of the topmost dialog while one is open. */
export function inFront(view: View): PageElement[] {
  const dialog = view.dialogs.at(-1);
  return dialog ? view.elements.filter((element) => element.dialog === dialog.ref) : view.elements;
}

/** The main heading, or where the app marks up none, the text that is set like one. */
export function headline(view: View): PageElement | undefined {
  const own = inFront(view).filter(
    (at) => at.text && !at.inFrame && !at.row && !at.message && !isChrome(at) && at.region !== 'complementary',
  );
  const headings = own.filter(({ level, left, dialog }) => level && (level === 1 || dialog || left < SIDE_PANEL));
  const large = own.filter(
    ({ kind, text, fontSize }) => kind === 'text' && fontSize >= LARGE_FONT && /\p{L}{2}/u.test(text),
  );
  // An app bar holds the title of the screen, where it is not the linked name of the app.
  const inAppBar = inFront(view).filter(
    ({ region, level, text }) =>
      region === 'banner' &&
      level &&
      text &&
      !view.elements.some((at) => at.href && at.region === 'banner' && at.text === text),
  );
  return (
    headings.toSorted((a, b) => (a.level ?? 0) - (b.level ?? 0))[0] ??
    inAppBar[0] ??
    large.toSorted((a, b) => b.fontSize - a.fontSize)[0]
  );
}

export function rowOf(view: View, element: Pick<PageElement, 'row'>): { list: List; row: Row } | undefined {
  for (const list of element.row ? view.lists : []) {
    const row = list.rows.find(({ ref }) => ref === element.row);
    if (row) return { list, row };
  }
  return undefined;
}
