import type { Intent } from '../guard/policy';
import type { Address } from '../repository/address';

/** Literal text, or pieces of it between the names of a plan's data. Page text is never parsed for placeholders. */
export type Text = string | (string | { ref: string })[];

export const USER: Text = [{ ref: 'credentials.user' }];
export const PASSWORD: Text = [{ ref: 'credentials.password' }];

/** A value that each run makes afresh: a marked name, random text in the shape of an example, or one built on others. */
export type Datum = { unique: string } | { like: string } | { text: Text };

/** An address with the names that it would like to have in the page repository. */
export interface Target extends Address {
  name: string;
  page: string;
  within?: Target;
}

/** An element, and for one in a list, the text of its row. */
export interface Aim {
  target: Target;
  row?: Text;
}

export type Argument = Text | boolean | number | { [key: string]: Argument | undefined };

/** One call of `steps`: the element's names, `args`, a function that runs `around`, then `row` and `options`. */
export interface Step extends Partial<Aim> {
  action: string;
  args?: Argument[];
  around?: Step;
  options?: Record<string, Argument | undefined>;
  /** The plan's title rests on this assertion, so the plan is not kept without it. */
  vital?: boolean;
  /** What the guard may release. The default holds every write. */
  intent?: Intent;
}

/** Steps that several plans share, written as one function. */
export interface Routine {
  routine: string;
  steps: Step[];
}

export interface Plan {
  title: string;
  /** The part of the app, which names the spec file. */
  area: string;
  data: Record<string, Datum>;
  steps: (Step | Routine)[];
  cleanUp?: { run: Routine; when: 'always' | 'failed' };
  signedOut?: boolean;
  /** It changes data on the server. */
  writes?: boolean;
  /** The app refuses what it submits, so no record comes of it. */
  refused?: boolean;
}

export function isAssertion(step: Step): boolean {
  return step.action.startsWith('verify') && !step.around;
}

export function stepsOf(items: (Step | Routine)[]): Step[] {
  return items.flatMap((item) => ('routine' in item ? item.steps : [item]));
}

/** The step and those that it runs, outermost first. */
export function layersOf(step: Step): Step[] {
  return step.around ? [step, ...layersOf(step.around)] : [step];
}

/** What follows the element's names in the call. `around` stands where the function goes. */
export function argumentsOf({ args = [], around, row, options }: Step): (Argument | { around: Step })[] {
  const named = Object.entries({ row, ...options }).filter(([, value]) => value !== undefined);
  return [...args, ...(around ? [{ around }] : []), ...(named.length ? [Object.fromEntries(named)] : [])];
}

export function isAround(argument: Argument | { around: Step }): argument is { around: Step } {
  return typeof argument === 'object' && 'around' in argument;
}
