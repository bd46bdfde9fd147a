import type { TestChange } from '../change';
import { actionsOf, type Action } from '../playwright/traced-test';
import type { Edits } from '../suite/edits';
import { show, showAll } from '../trace/show';
import { NOTHING } from '../trace/value';
import { Pairing } from './pair-up';

/** Pairs a test's actions of one sort. Those left in `after` are the ones that it has gained. */
export function pairActions({ before, after }: TestChange, isOfSort: (action: Action) => boolean): Pairing<Action> {
  return new Pairing(actionsOf(before).filter(isOfSort), actionsOf(after).filter(isOfSort))
    .by(({ name, receiver, args }) => `${show(receiver ?? NOTHING)}.${name}(${showAll(args)})`)
    .by(({ name, args }) => `${name}(${showAll(args)})`);
}

/** A new test is not to blame for what the helpers that it calls have always done. */
export function isBroughtBy({ before }: TestChange, { site, args }: Action, edits: Edits): boolean {
  return before !== undefined || [site, ...args.flatMap((arg) => arg.site ?? [])].some((each) => edits.added(each));
}
