import type { Frame } from '@playwright/test';
import type { Call } from '../job';
import { patiently } from './give-up';
import { AT_ONCE, type Limits } from './perform';
import type { LocatorCall } from './plugin';
import { aside, type WireCall } from './wire';

/** How long a plug-in waits for the element of a call that has no timeout. */
const LONGEST_LOOK_MS = 10_000;

/** A call as a plug-in gets it. */
export function locatorCall(
  { object, params, options }: WireCall,
  about: Pick<Call, 'kind' | 'method' | 'typed' | 'place'>,
  send: LocatorCall['send'],
): LocatorCall {
  const frame = object as Frame;
  return {
    ...about,
    frame,
    params,
    frames: options.frames ?? [],
    selector: String(params.selector),
    send,
    appears: (selector, patient) => {
      const timeout = options.timeout || LONGEST_LOOK_MS;
      const attached = (limits: Limits): Promise<void> =>
        aside(() =>
          frame
            .locator(selector)
            .first()
            .waitFor({ state: 'attached', timeout, ...limits }),
        );
      return patiently(
        { timeout, green: patient ? undefined : AT_ONCE, target: { frame, selector } },
        attached,
        () => undefined,
      ).then(
        () => true,
        () => false,
      );
    },
  };
}
