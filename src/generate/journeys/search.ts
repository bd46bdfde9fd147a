import { plural } from 'pluralize';

import { pathTo, type Attempt } from '../../explore/app-map';
import type { Plan, Step } from '../../plan/plan';
import { groupBy } from '../../project/group-by';
import { acting, areaOf, vital, type Journey } from './journey';

/** The title rests on the row that is found, as much as on the last check. */
function withProof(checks: Step[]): Step[] {
  return checks.flatMap((check) =>
    check.action === 'verifyPresence' || check === checks.at(-1) ? vital([check]) : check,
  );
}

export const search: Journey = (map) =>
  [...groupBy(map.searches, ({ identity }) => identity).values()].flatMap((alike) => {
    const best = alike.find(({ matching }) => matching) ?? alike[0];
    if (!best) return [];
    const { place, label, noun = 'result', matching, nothing } = best;
    const how = !/^(search|q|)$/i.test(label)
      ? `searches with "${label}"`
      : noun === 'result'
        ? 'searches'
        : `searches ${plural(noun)}`;
    const plan = (title: string, attempt?: Attempt): Plan[] =>
      attempt
        ? [
            {
              title,
              area: areaOf(place.screen, map),
              data: {},
              steps: [...pathTo(place), ...acting(attempt.steps, withProof(attempt.checks))],
            },
          ]
        : [];
    return [...plan(`${how} and finds a match`, matching), ...plan(`${how} for something that is not there`, nothing)];
  });
