import { swallow } from '../page/swallow';
import type { DomOperator } from './operator';

const GESTURES: Record<string, string> = {
  click: 'Clicking',
  tap: 'Clicking',
  check: 'Clicking',
  uncheck: 'Clicking',
  dblclick: 'Double-clicking',
  selectOption: 'Choosing from',
};

function belongsTo(gesture: string, event: Event): boolean {
  if (gesture === 'Choosing from') return event.type === 'input' || event.type === 'change';
  if (gesture.startsWith('Pressing')) return event instanceof KeyboardEvent && gesture === `Pressing ${event.key} in`;
  return event instanceof MouseEvent || event.type.startsWith('touch');
}

export const deadControl: DomOperator = {
  name: 'dead-control',
  meet({ method, typed = '' }, { name }) {
    const gesture = method === 'press' && /^(Enter|Escape)$/.test(typed) ? `Pressing ${typed} in` : GESTURES[method];
    // A click into a field only prepares for typing.
    if (!gesture || (gesture === 'Clicking' && / field\b/.test(name))) return undefined;
    return {
      variant: gesture,
      what: `${gesture} ${name} does nothing.`,
      advice: 'Assert something that is different after this step: a new text, a URL or a count.',
      warrants: true,
      blocksAction: method.endsWith('check'),
    };
  },
  apply: (element, applied, gesture = '') =>
    swallow(element, (event) => belongsTo(gesture, event) && (applied(), true)),
};
