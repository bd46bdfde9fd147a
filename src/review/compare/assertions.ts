import { INPUT } from '../playwright/call-results';
import { showClaim } from '../playwright/claim';
import { actionsOf, assertionsOf, type Action, type Assertion, type TracedTest } from '../playwright/traced-test';
import { resultOf } from '../trace/promises';
import { show } from '../trace/show';
import { NOTHING, type Condition } from '../trace/value';
import { implies, passesOnNothing } from './implies';
import { Pairing } from './pair-up';
import { standingOf } from './standing';
import { differences, type Difference, type IsSameElement } from './subjects';

const NAVIGATION = /^(goto|reload|goBack|goForward|navigateTo|refresh|backOrForward)$/;

export interface KeptAssertion {
  before: Assertion;
  after: Assertion;
  /** How its subject differs, leaving out what is proved harmless. */
  differences: Difference[];
  newCondition?: Condition;
  /** It moved ahead of an action, in a way that changes what it says. */
  reordered: boolean;
}

export interface AssertionChanges {
  kept: KeptAssertion[];
  removed: Assertion[];
  added: Assertion[];
}

const subject = ({ claim }: Assertion): string => show(resultOf(claim.subject));
const says = ({ claim }: Assertion): string => showClaim(claim);
const whole = (assertion: Assertion): string => `${subject(assertion)} ${says(assertion)}`;
const asWritten = (assertion: Assertion): string =>
  `${whole(assertion)} ${show(assertion.timeout ?? NOTHING)} ${Boolean(assertion.soft)}`;
const aspect = (assertion: Assertion): string => `${subject(assertion)} ${assertion.claim.property}`;

export function compareAssertions(
  old: TracedTest | undefined,
  now: TracedTest,
  isSameElement: IsSameElement,
): AssertionChanges {
  const differing = (before: Assertion, after: Assertion): Difference[] =>
    differences(resultOf(before.claim.subject), resultOf(after.claim.subject), {
      isSameElement,
      passesOnNothing: passesOnNothing(before.claim),
      counts: ['count', 'length'].includes(before.claim.property) || before.claim.expected[0]?.kind === 'array',
    });
  const newCondition = (before: Assertion, after: Assertion): Condition | undefined =>
    standingOf(after).conditions.find(({ value }) =>
      standingOf(before).conditions.every(
        (known) => differences(known.value, value, { isSameElement, passesOnNothing: true }).length > 0,
      ),
    );
  const stands = (before: Assertion, after: Assertion): boolean => {
    const [then, since] = [standingOf(before), standingOf(after)];
    const causes = ['unawaited', 'swallowed', 'unreachable'] as const;
    return causes.every((cause) => then[cause] ?? !since[cause]) && !newCondition(before, after);
  };
  const [oldMoments, newMoments] = [momentsOf(old), momentsOf(now)];
  const nearest =
    (accepts: (before: Assertion, after: Assertion) => boolean) => (before: Assertion, candidates: Assertion[]) => {
      const distance = (after: Assertion): number =>
        Math.abs((newMoments.get(after) ?? 0) - (oldMoments.get(before) ?? 0));
      return candidates.toSorted((a, b) => distance(a) - distance(b)).find((after) => accepts(before, after));
    };
  const covers = (before: Assertion, after: Assertion): boolean =>
    implies(after.claim, before.claim) && stands(before, after);
  const isLive = (_: Assertion, { flow }: Assertion): boolean => !flow.unreachable;
  const moment = (assertion: Assertion): number => oldMoments.get(assertion) ?? newMoments.get(assertion) ?? 0;

  const pairing = new Pairing(
    assertionsOf(old).filter(({ flow }) => !flow.unreachable),
    assertionsOf(now),
  )
    .by((assertion) => `${asWritten(assertion)} ${moment(assertion)}`, nearest(stands))
    .by(asWritten, nearest(stands))
    .by(whole, nearest(stands))
    .by(subject, nearest(covers))
    .by(whole)
    .by(aspect, nearest(isLive))
    .by(
      says,
      nearest((before, after) => stands(before, after) && differing(before, after).length === 0),
    )
    .by(subject, nearest(isLive))
    .by(says, nearest(isLive))
    .by(
      ({ claim }) => claim.property,
      nearest((before, after) => isLive(before, after) && (covers(before, after) || moment(before) === moment(after))),
    );

  const pairs = [...pairing.pairs];
  const momentsLike = (one: Assertion): number[] =>
    [...newMoments.keys()].filter((each) => whole(each) === whole(one)).map(moment);
  const isSwapped = (before: Assertion, after: Assertion): boolean => {
    const opposites = pairs.filter(
      ([other]) => moment(other) < moment(before) && aspect(other) === aspect(before) && says(other) !== says(before),
    );
    // Equal assertions may have been paired either way round, so all of them have to be out of order.
    return opposites.some(([, other]) => Math.max(...momentsLike(after)) < Math.min(...momentsLike(other)));
  };
  const [oldTotal, newTotal] = [old, now].map((test) => actionsOf(test).filter(isByUser).length) as [number, number];
  // Nothing is there before the action that would bring it, so a check of absence passes for free.
  const isTooEarly = (before: Assertion, after: Assertion): boolean =>
    passesOnNothing(before.claim) &&
    momentsLike(after).every((each) => each < moment(before) && newTotal - each > oldTotal - moment(before));
  const kept = pairs.map(([before, after]) => ({
    before,
    after,
    differences: differing(before, after),
    newCondition: newCondition(before, after),
    reordered: isSwapped(before, after) || isTooEarly(before, after),
  }));
  return { kept, removed: [...pairing.before], added: [...pairing.after] };
}

function isByUser({ name }: Action): boolean {
  return INPUT.test(name) || NAVIGATION.test(name);
}

/** For each assertion, how many actions of a user come before it. */
function momentsOf(test?: TracedTest): Map<Assertion, number> {
  const moments = new Map<Assertion, number>();
  let actions = 0;
  for (const event of test?.events ?? []) {
    if (event.kind === 'assertion') moments.set(event, actions);
    else if (!event.flow.unreachable && isByUser(event)) actions++;
  }
  return moments;
}
