import type { Page } from '@playwright/test';
import { unique, uniqueLike } from '../project/marker';
import { Steps, type StepsOptions } from '../steps/steps';
import { argumentsOf, isAround, layersOf, type Argument, type Datum, type Step, type Text } from './plan';

export type Values = Record<string, string>;

export function fillIn(text: Text, values: Values): string {
  if (typeof text === 'string') return text;
  return text.map((piece) => (typeof piece === 'string' ? piece : (values[piece.ref] ?? ''))).join('');
}

/** Makes the values that `values` does not have yet. */
export function addValues(data: Record<string, Datum>, values: Values): void {
  for (const [name, datum] of Object.entries(data)) {
    values[name] ??=
      'unique' in datum ? unique(datum.unique) : 'like' in datum ? uniqueLike(datum.like) : fillIn(datum.text, values);
  }
}

function resolve(argument: Argument | undefined, values: Values): unknown {
  if (Array.isArray(argument)) return fillIn(argument, values);
  if (typeof argument !== 'object') return argument;
  return Object.fromEntries(Object.entries(argument).map(([key, value]) => [key, resolve(value, values)]));
}

/** Runs one step through the same `Steps` that specs call, and returns the tab that the next one acts on. */
export async function runStep(page: Page, step: Step, values: Values, options: StepsOptions): Promise<Page> {
  const target = layersOf(step).findLast((layer) => layer.target)?.target;
  const steps = new Steps(page, { address: () => target ?? { selector: {} } }, options);
  const call = (layer: Step): Promise<unknown> => {
    const method = Reflect.get(steps, layer.action) as (...args: unknown[]) => Promise<unknown>;
    const names = layer.target ? [layer.target.name, layer.target.page] : [];
    const args = argumentsOf(layer).map((argument) =>
      isAround(argument) ? (): Promise<unknown> => call(argument.around) : resolve(argument, values),
    );
    return method.call(steps, ...names, ...args);
  };
  await call(step);
  return steps.page;
}
