import type { BrowserContext, Frame } from '@playwright/test';
import type { Call } from '../job';
import type { Place } from '../suite';

/** A call that has a locator, before it is sent. */
export interface LocatorCall extends Pick<Call, 'kind' | 'method' | 'typed' | 'place'> {
  frame: Frame;
  selector: string;
  params: Record<string, unknown>;
  frames: Place[];
  /** Sends it with this selector. Unless `patient`, it gives up once the page can no longer change. */
  send: (selector?: string, patient?: boolean) => Promise<unknown>;
  appears: (selector: string, patient?: boolean) => Promise<boolean>;
}

/** Code that runs inside the worker, between a test and its browser. There is one for each job. */
export interface Plugin {
  adopt(context: BrowserContext): void;
  call(call: LocatorCall): Promise<unknown>;
  /** One look of a wait that polls. Gives the selector to look with. */
  look(call: LocatorCall): Promise<string>;
  /** The test is about to leave the page, or to close it. */
  pause(): Promise<void>;
  endTest(): void;
}

export interface PluginModule {
  plugin(data: unknown): Plugin;
}
