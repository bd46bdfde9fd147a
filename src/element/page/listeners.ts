type Gesture = 'click' | 'hover';

const GESTURES: Record<string, Gesture> = { click: 'click', mouseenter: 'hover', mouseover: 'hover' };
const HANDLERS: Record<Gesture, string[]> = { click: ['onClick'], hover: ['onMouseEnter', 'onMouseOver'] };
const listening: Record<Gesture, WeakSet<EventTarget>> = { click: new WeakSet(), hover: new WeakSet() };

export function watchListeners(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its receiver below
  const add = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (this: EventTarget | undefined, ...args): void {
    const gesture = GESTURES[args[0]];
    if (gesture && this instanceof Element) listening[gesture].add(this);
    add.apply(this ?? window, args);
  };
}

/** React listens at the root, and keeps each element's handlers in a property of the element. */
function reactProps(element: Element): Record<string, unknown> {
  const key = Object.keys(element).find((name) => name.startsWith('__reactProps'));
  return key ? (Reflect.get(element, key) as Record<string, unknown>) : {};
}

export function listensFor(element: Element, gesture: Gesture): boolean {
  if (listening[gesture].has(element)) return true;
  const props = reactProps(element);
  return HANDLERS[gesture].some((name) => Boolean(props[name] ?? Reflect.get(element, name.toLowerCase())));
}
