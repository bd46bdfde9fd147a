import { groupBy } from '../../project/group-by';
import type { ObservedCall } from '../../runner/observe';
import { INSIDE, type Target } from '../../runner/page/api';
import { mutantId, nextCheck, type Aim } from '../mutant';
import { withPageScript } from '../page-script';
import { readsText, type DomOperator, type DomOrder, type Meeting } from './operator';
import { DOM_OPERATORS } from './operators';

const ODDS = { checkedAtOnce: 0.8, checkedLater: 0.3, neverChecked: 0.02, inContainer: 0.3 };

export interface Touching {
  id: string;
  calls: ObservedCall[];
}

function aimOf(operator: DomOperator, meeting: Meeting, target: Target): { mutant: Aim['mutant']; order: DomOrder } {
  const { what, advice, variant, path = target.path } = meeting;
  const order = { operator: operator.name, route: target.route, path, isList: meeting.path !== undefined, variant };
  const mutant: Aim['mutant'] = {
    id: mutantId(operator.name, order),
    family: 'dom',
    operator: operator.name,
    what,
    advice,
    where: target.route,
    blunt: true,
    fault: () => ({ proof: 'page', job: { spy: 'touch', initScripts: withPageScript({ dom: order }) } }),
  };
  return { mutant, order };
}

/** Faults on the elements that the tests' locators found. */
export function aimAtElements(tests: Touching[]): Aim[] {
  const aims: Aim[] = [];
  const inText = new Map<string, ReturnType<typeof aimOf>>();
  const touches = tests.flatMap(({ id: test, calls }) =>
    calls
      .filter(({ phase, passed }) => passed && phase !== 'cleanup')
      .flatMap((call) => call.targets.map((target) => ({ test, calls, call, target }))),
  );
  for (const { test, calls, call, target } of touches) {
    for (const operator of DOM_OPERATORS) {
      const meeting = operator.meet(call, target);
      if (!meeting) continue;
      const aimed = aimOf(operator, meeting, target);
      const next = nextCheck(calls, call.number);
      const odds = meeting.odds ?? (next ? (next.atOnce ? ODDS.checkedAtOnce : ODDS.checkedLater) : ODDS.neverChecked);
      // Which of very many matches were noted is chance, and the test is about none of them in particular.
      const warrants = meeting.warrants && (call.count <= call.targets.length || target.list?.relation === 'in');
      const { blocksAction } = meeting;
      aims.push({ mutant: aimed.mutant, warrants, cover: { test, odds, blocksAction, place: call.place } });
      if (warrants && operator.showsInText) inText.set(aimed.mutant.id, aimed);
    }
  }

  const byRoute = groupBy(inText.values(), ({ order }) => order.route);
  for (const { test, call, target } of touches.filter((touch) => readsText(touch.call))) {
    for (const { mutant, order } of byRoute.get(target.route) ?? []) {
      if (order.path.startsWith(target.path + INSIDE))
        aims.push({ mutant, warrants: false, cover: { test, odds: ODDS.inContainer, place: call.place } });
    }
  }
  return aims;
}
