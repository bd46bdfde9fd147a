import { SWITCHED } from '../../runner/page/api';
import type { DomOperator } from './operator';

const covered = new WeakSet<Element>();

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
  // Clicks pass the control by, exactly as under a cover, and no cover has to keep up with scrolling.
  apply(found, applied) {
    const control = found.closest('button, a, [role=button], [role=link]') ?? found;
    if (covered.has(control)) return;
    covered.add(control);
    for (const { style } of [control, ...control.querySelectorAll('*')] as HTMLElement[]) {
      const own = style.pointerEvents;
      style.setProperty('pointer-events', 'none', 'important');
      addEventListener(SWITCHED, () => style.setProperty('pointer-events', own), { once: true });
    }
    applied();
  },
};
