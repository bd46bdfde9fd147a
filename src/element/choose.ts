import type { Frame } from '@playwright/test';
import type { Address, FrameSelector, Selector } from '../repository/address';
import { locate } from '../repository/locate';
import { isStable, isStableName, stablePart } from './stable-text';
import type { Purpose, Ref } from './view';

/** Scopes tried for one ambiguous selector before the next selector gets its turn. */
const MOST_SCOPES = 4;
const SHORTEST_PART = 3;

export interface Wanted {
  frame: Frame;
  /** One element, or all the rows of a list or cells of a column. */
  refs: Ref[];
  purpose: Purpose;
  list?: boolean;
  areRows?: boolean;
  /** Other matches do no harm, so the best selector needs no scope. */
  amongOthers?: boolean;
  /** Searches in one row of a list. */
  inRow?: { list: Address; text: string };
}

const TEXT_KEYS = ['name', 'text', 'label', 'placeholder', 'hasText'] as const;

/** The selector itself if its text will stay, after a version without the counts and times in that text. */
function stableVersions(selector: Selector): Selector[] {
  const key = TEXT_KEYS.find((name) => typeof selector[name] === 'string');
  if (!key) return selector.css?.includes('="') && !isStable(selector.css) ? [] : [selector];
  const text = selector[key] as string;
  const part = stablePart(text);
  if (part === text) return [selector];
  const loose = { ...selector, [key]: part, exact: key === 'label' || key === 'placeholder' ? false : undefined };
  return [...(part.length >= SHORTEST_PART ? [loose] : []), ...(isStableName(text) ? [selector] : [])];
}

function matches({ frame, refs, inRow, areRows }: Wanted, address: Address): Promise<Ref[]> {
  return locate(frame.page(), address, inRow?.text).evaluateAll(
    (found, [wanted, rows]) => {
      const refOf = (element: Element): Ref => window.__achilles?.refOf(element) ?? '';
      const listOf = (row: Element): Element | null => (row.matches('tr') ? row.closest('table') : row.parentElement);
      const lists = new Set(rows ? found.filter((row) => wanted.includes(refOf(row))).map(listOf) : []);
      // A header row, or a row past those that were scanned, is no rival.
      return found.filter((at) => wanted.includes(refOf(at)) || !lists.has(listOf(at))).map(refOf);
    },
    [refs, areRows] as const,
  );
}

async function framePath(frame: Frame): Promise<FrameSelector[] | undefined> {
  const parent = frame.parentFrame();
  if (!parent) return [];
  const [above, owner] = await Promise.all([framePath(parent), frame.frameElement()]);
  const selectors = await owner.evaluate((element: Element) => {
    const script = window.__achilles;
    return script?.selectorsFor(script.refOf(element), 'act') ?? [];
  });
  for (const { css, id } of selectors.flatMap(stableVersions)) {
    const selector = id ? `#${id}` : css;
    if (above && selector && (await parent.locator(selector).count()) === 1) return [...above, { css: selector }];
  }
  return undefined;
}

/** The best selector that finds exactly what is wanted, as `find` resolves it. Never a position. */
export async function chooseSelector(
  { frame, refs, purpose, amongOthers }: Pick<Wanted, 'frame' | 'refs' | 'purpose' | 'amongOthers'>,
  find: (selector: Selector) => Promise<Ref[]>,
): Promise<Selector | undefined> {
  const candidates = await frame.evaluate(([ref, why]) => window.__achilles?.selectorsFor(ref, why) ?? [], [
    refs[0] ?? '',
    purpose,
  ] as const);
  /** What the selector finds besides the wanted elements, or nothing when it misses one of them. */
  const othersFound = async (selector: Selector): Promise<Ref[] | undefined> => {
    const found = new Set(await find(selector));
    return refs.every((ref) => found.delete(ref)) ? [...found] : undefined;
  };

  for (const selector of candidates.flatMap(stableVersions)) {
    const others = await othersFound(selector);
    // Any text may be a list item, so that role says nothing without a scope.
    if (!others || (amongOthers && selector.role === 'listitem')) continue;
    if (amongOthers) return selector.role ? selector : { ...selector, visible: true };
    if (!others.length) return selector;
    const { hidden, scopes } = await frame.evaluate(
      ([own, rivals]) => {
        const unseen = window.__achilles?.hiddenAmong(rivals) ?? [];
        const seen = rivals.filter((ref) => !unseen.includes(ref));
        return { hidden: unseen.length, scopes: seen.length ? (window.__achilles?.scopesFor(own, seen) ?? []) : [] };
      },
      [refs, others] as const,
    );
    if (hidden === others.length) return { ...selector, visible: true };
    for (const within of scopes.flatMap(stableVersions).slice(0, MOST_SCOPES)) {
      const scoped = { ...selector, within };
      const left = await othersFound(scoped);
      if (left?.length === 0) return scoped;
      const visible = { ...scoped, visible: true };
      if (left && hidden && (await othersFound(visible))?.length === 0) return visible;
    }
  }
  return undefined;
}

export async function chooseAddress(wanted: Wanted): Promise<Address | undefined> {
  const { frame, list, inRow } = wanted;
  const path = await framePath(frame);
  if (!path) return undefined;
  const addressOf = (selector: Selector): Address => ({
    selector,
    list,
    within: inRow?.list,
    frame: path.length > 1 ? path : path[0],
  });
  const selector = await chooseSelector(wanted, (candidate) => matches(wanted, addressOf(candidate)));
  return selector && addressOf(selector);
}
