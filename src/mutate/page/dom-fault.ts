import { childrenOf, parentOf } from '../../element/page/tree';
import { INSIDE } from '../../runner/page/api';
import { currentRoute, listAt, pathOf } from '../../runner/page/target';
import type { DomOrder } from '../dom/operator';
import { DOM_OPERATORS } from '../dom/operators';
import { listenFirst } from './swallow';

/** The element itself, or those inside it, that are at the path. */
function atPath(element: Element, wanted: string): Element[] {
  const path = pathOf(element);
  if (path === wanted && element !== document.documentElement) return [element];
  const leadsThere = element === document.documentElement || wanted.startsWith(path + INSIDE);
  return leadsThere ? childrenOf(element).flatMap((child) => atPath(child, wanted)) : [];
}

/** Applies the fault at the moment that a locator finds its element, and before Playwright looks at it. */
export function applyOnTouch({ operator: name, route, path, isList, variant }: DomOrder, applied: () => void): void {
  const operator = DOM_OPERATORS.find((candidate) => candidate.name === name);
  if (!operator) return;
  listenFirst();
  window.__achillesRun.onTouch = (element) => {
    if (!element.isConnected || currentRoute() !== route) return false;
    const inside = operator.showsInText ? atPath(element, path) : [element].filter((own) => pathOf(own) === path);
    const rows = [element, ...inside]
      .flatMap((at) => listAt(at)?.row ?? [])
      .filter((row) => pathOf(parentOf(row)) === path);
    let changed = false;
    const onChange = (): void => {
      changed = true;
      applied();
    };
    for (const found of isList ? rows.slice(0, 1) : inside) operator.apply(found, onChange, variant);
    return changed;
  };
}
