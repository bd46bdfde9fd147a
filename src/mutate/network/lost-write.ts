import { isSafeMethod } from '../../guard/meaning';
import type { Outgoing } from '../../guard/request';
import { formatOf, type AppResponse } from '../../runner/job';
import type { NetworkFault, NetworkOperator } from './operator';

const SHORTEST_VALUE = 3;

/** The green run's answer, with this run's values where it had that run's. */
function replaying(green: Outgoing['fields'], response: AppResponse): NetworkFault['answer'] {
  const spelled = (value: string): string =>
    formatOf(response) === 'json' ? JSON.stringify(value).slice(1, -1) : value;
  return ({ sent }) => {
    let body = response.body ?? '';
    for (const [key, before] of green) {
      const now = sent.fields.find(([name]) => name === key)?.[1] ?? before;
      if (now !== before && before.length >= SHORTEST_VALUE)
        body = body.replaceAll(spelled(before), () => spelled(now));
    }
    return { ...response, body };
  };
}

export const lostWrite: NetworkOperator = {
  name: 'lost-write',
  faults({ kind, sent, response }, seen) {
    // A form that comes back as a page has mostly been refused, and then there was nothing to lose.
    const cameBack = sent.type === 'page' && response.status === 200 && /\b(error|invalid)/i.test(response.body ?? '');
    if ((kind !== 'create' && kind !== 'write') || isSafeMethod(sent) || cameBack) return [];
    return [
      {
        what: `${seen.request} answers as if it had saved, and saves nothing.`,
        advice: 'Reload the page, or ask the API, and assert that the change is still there.',
        odds: 0.5,
        answer: replaying(sent.fields, response),
      },
    ];
  },
};
