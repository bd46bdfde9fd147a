import { swallow } from '../page/swallow';
import type { DomOperator } from './operator';

function empty(field: EventTarget | undefined): void {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  // Past the setter that React puts on the element.
  Reflect.set(Object.getPrototypeOf(field) as object, 'value', '', field);
}

export const droppedInput: DomOperator = {
  name: 'dropped-input',
  meet: ({ method, typed }, { name }) =>
    /^(fill|type)$/.test(method) && typed
      ? {
          what: `What is typed into ${name} is lost.`,
          advice: 'Assert that the typed value shows where it should, after it has been saved.',
          warrants: true,
        }
      : undefined,
  apply(element, applied) {
    const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
    swallow(field, (event) => {
      const isTyping =
        event.type === 'input' || (event.type === 'beforeinput' && (field as HTMLElement).isContentEditable);
      if (!isTyping) return false;
      empty(event.composedPath()[0]);
      applied();
      return true;
    });
  },
};
