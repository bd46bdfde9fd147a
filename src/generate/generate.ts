import { wordsOf } from '../element/words';
import type { AppMap, Skipped } from '../explore/app-map';
import type { Explorer } from '../explore/explorer';
import type { Plan, Step } from '../plan/plan';
import { groupBy } from '../project/group-by';
import { redact } from '../project/redact';
import { dialogs } from './journeys/dialogs';
import { lists } from './journeys/lists';
import { navigation } from './journeys/navigation';
import { records } from './journeys/records';
import { search } from './journeys/search';
import { signingIn } from './journeys/signing-in';
import { tabs } from './journeys/tabs';
import { toggles } from './journeys/toggles';
import { endsInCheck, replay, without } from './replay';

const JOURNEYS = [signingIn, navigation, records, search, lists, tabs, dialogs, toggles];

/** Playwright reads `@word` in a title as a tag, and page text must not become one. */
function plainTitle(title: string): string {
  return title.replace(/@(?=\S)/g, '(at)').replace(/[\p{Cc}\s]+/gu, ' ');
}

export function draftPlans(map: AppMap): Plan[] {
  const plans = JOURNEYS.flatMap((journey) => journey(map)).map((plan) => ({ ...plan, title: plainTitle(plan.title) }));
  const distinct = groupBy(plans, ({ area, title }) => `${wordsOf(area).join()} ${title}`);
  return [...distinct.values()].flatMap((alike) => alike.slice(0, 1));
}

/** Keeps the plans that work a second time, each with only the assertions that held again. */
export async function provePlans(explorer: Explorer, drafts: Plan[]): Promise<{ plans: Plan[]; skipped: Skipped[] }> {
  const unsteady = new Set<Step>();
  const problems = new Map<Plan, string | undefined>();
  await explorer.inTurn(drafts, async (plan, visitor) => {
    const text = JSON.stringify(plan);
    problems.set(plan, redact(text) === text ? await replay(visitor, plan, unsteady) : 'it would hold a secret');
  });
  const plans: Plan[] = [];
  const skipped: Skipped[] = [];
  for (const draft of drafts) {
    const plan = without(unsteady, draft);
    const why =
      problems.get(draft) ?? (endsInCheck(plan) ? undefined : 'nothing that it shows stays the same between runs');
    if (why) skipped.push({ what: `the test "${draft.title}"`, why });
    else plans.push(plan);
  }
  return { plans, skipped };
}
