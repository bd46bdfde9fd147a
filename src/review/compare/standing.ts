import type { Assertion } from '../playwright/traced-test';
import type { Condition, Site } from '../trace/value';

/** Why a failure of an assertion might not fail its test. Each site is that of the cause. */
export interface Standing {
  unawaited?: Site;
  swallowed?: Site;
  unreachable?: Site;
  conditions: Condition[];
}

export function standingOf({ flow, claim }: Assertion): Standing {
  const flows = [flow, ...flow.pending.flatMap(({ awaited }) => awaited ?? [])];
  // A promise is always truthy, whatever it would come to.
  const unread = claim.subject.kind === 'promise' ? claim.subject.value.site : claim.unawaited;
  return {
    unawaited: flow.pending.find(({ awaited }) => !awaited)?.site ?? unread,
    swallowed: [...flows, ...flow.pending].find(({ swallowed }) => swallowed)?.swallowed,
    unreachable: flow.unreachable,
    conditions: [...new Set(flows.flatMap(({ conditions }) => conditions))],
  };
}
