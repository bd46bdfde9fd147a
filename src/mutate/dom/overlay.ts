import { SWITCHED } from '../../runner/page/api';
import type { DomOperator } from './operator';

const covered = new WeakSet<Element>();
let anchors = 0;

export const overlay: DomOperator = {
  name: 'overlay',
  meet({ method }, { name }) {
    if (!/^(click|dblclick|tap|check|uncheck|dispatchEvent)$/.test(method)) return undefined;
    return {
      what: `An invisible overlay covers ${name}, so that nobody can click it.`,
      advice: 'Click it as a user does, without `force` or a script, and assert what the click changes.',
      warrants: true,
      odds: 0,
      blocksAction: true,
    };
  },
  apply(element, applied) {
    if (covered.has(element) || !(element instanceof HTMLElement || element instanceof SVGElement)) return;
    if (!element.getClientRects().length) return;
    covered.add(element);
    // An anchor's scrolling is followed only from the next frame on.
    element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    const anchor = `--achilles-${++anchors}`;
    element.style.setProperty('anchor-name', anchor);
    const cover = document.createElement('achilles-overlay');
    // The top layer is above every stacking context, and the anchor makes it follow scrolling and movement.
    cover.popover = 'manual';
    cover.style.cssText = `position: fixed; position-anchor: ${anchor}; margin: -1px; border: 0; padding: 0; opacity: 0;
      width: auto; height: auto; inset: anchor(top) anchor(right) anchor(bottom) anchor(left); pointer-events: auto;
      position-visibility: always`;
    const root = element.getRootNode();
    // Outside a modal dialog it would be inert.
    (element.closest('dialog') ?? (root instanceof ShadowRoot ? root : document.documentElement)).append(cover);
    cover.showPopover();
    const { left, top, width, height } = element.getBoundingClientRect();
    const [over, under] = [cover.getBoundingClientRect(), { x: left + width / 2, y: top + height / 2 }];
    if (over.left <= under.x && under.x <= over.right && over.top <= under.y && under.y <= over.bottom) applied();
    const watch = (): void => {
      if (element.isConnected && window.__achillesRun.on) return;
      cover.remove();
      covered.delete(element);
      changes.disconnect();
    };
    const changes = new MutationObserver(watch);
    changes.observe(document, { subtree: true, childList: true });
    addEventListener(SWITCHED, watch);
  },
};
