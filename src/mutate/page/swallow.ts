const TYPES =
  'pointerdown pointerup mousedown mouseup click dblclick touchstart touchend keydown keypress keyup beforeinput input change';

const swallowed = new Map<Element, (event: Event) => boolean>();

/** Must run before the app's scripts, so that no listener of theirs comes first. */
export function listenFirst(): void {
  for (const type of TYPES.split(' ')) {
    const swallow = (event: Event): void => {
      if (!window.__achillesRun.on) return;
      if (!event.composedPath().some((target) => swallowed.get(target as Element)?.(event))) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener(type, swallow, { capture: true, passive: false });
  }
}

/** The app hears nothing of the events on the element for which `takes` is true. */
export function swallow(element: Element, takes: (event: Event) => boolean): void {
  swallowed.set(element, takes);
}
