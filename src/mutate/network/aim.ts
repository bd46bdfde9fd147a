import { steadyRoute, steadyText } from '../../element/steady';
import { isTelemetry, operationOf } from '../../guard/meaning';
import type { Outgoing } from '../../guard/request';
import { formatOf } from '../../runner/job';
import type { Exchange, Observation } from '../../runner/observe';
import { checks } from '../dom/operator';
import { mutantId, nextCheck, type Aim, type Fault } from '../mutant';
import { changedField } from './changed-field';
import { emptyList } from './empty-list';
import { lostWrite } from './lost-write';
import type { NetworkFault, Seen } from './operator';
import { serverError } from './server-error';

const OPERATORS = [serverError, emptyList, changedField, lostWrite];
const NOT_DATA = /\.(ico|png|jpe?g|gif|svg|webp|avif|woff2?|ttf|map|webmanifest|wasm)$/i;
/** What no later call checks is caught, at most, by an action. */
const NEVER_CHECKED = 0.1;

/** A kind of request, for people and as its identity: `GET /orders/:id?sort`. */
function nameOf(sent: Outgoing): string {
  const keys = [...new Set(sent.url.searchParams.keys())].map(steadyText).sort();
  const named =
    sent.method === 'GET'
      ? []
      : operationOf(sent)
          .slice(1)
          .filter((part) => !sent.url.searchParams.has(part));
  const operation = named.length ? ` (${steadyText(named.join(' ').replace(/\s+/g, ' ').trim())})` : '';
  return `${sent.method} ${steadyRoute(sent.url.origin + sent.url.pathname)}${keys.length ? `?${keys.join('&')}` : ''}${operation}`;
}

function isMutable({ request, sent, response }: Exchange): boolean {
  const format = formatOf(response);
  const isCode = format === 'script' || format === 'style' || NOT_DATA.test(sent.url.pathname);
  const isOfPage = (request.type === 'page' || request.type === 'data') && request.phase !== 'cleanup';
  return isOfPage && !isCode && response.status < 400 && request.method !== 'OPTIONS' && !isTelemetry(sent);
}

function faultOn(name: string, { answer, change }: Pick<NetworkFault, 'answer' | 'change'>): () => Fault {
  return () => {
    const madeUp: string[] = [];
    return {
      proof: 'response',
      madeUp,
      request: (released) =>
        released.ofApp && nameOf(released.sent) === name ? (answer?.(released) ?? 'read') : undefined,
      response(_released, response) {
        const body = response.body && change?.(response.body, madeUp);
        return body ? { ...response, body } : undefined;
      },
    };
  };
}

/** Whether the text is there as a whole: 12 is not in 120. */
function standsIn(whole: string, part: string): boolean {
  if (!part) return false;
  for (let at = whole.indexOf(part); at >= 0; at = whole.indexOf(part, at + 1)) {
    if (!/^\d/.test(part) || !/\d/.test(whole.charAt(at - 1) + whole.charAt(at + part.length))) return true;
  }
  return false;
}

/** Faults in the requests that one test's pages sent. */
export function aimAtRequests(test: string, { exchanges, calls, pageTexts }: Observation): Aim[] {
  const pageText = pageTexts.join('\n');
  const done = new Set<string>();
  return exchanges.filter(isMutable).flatMap((exchange) => {
    const name = nameOf(exchange.sent);
    const sample = `${name} ${exchange.response.body}`;
    if (done.has(sample)) return [];
    done.add(sample);
    const checkedTexts = calls
      .filter((call) => call.number >= exchange.during && checks(call))
      .flatMap(({ targets }) => targets.map(({ text }) => text))
      .filter(Boolean);
    const later = exchange.kind === 'read' ? [] : exchanges.slice(exchanges.indexOf(exchange) + 1);
    const readAgain = later.flatMap(
      ({ kind, response }) => (kind === 'read' && formatOf(response) !== 'script' && response.body) || [],
    );
    const seen: Seen = {
      request: name,
      // After a write, a page often ignores the answer and reads everything again.
      onPage: (text) => standsIn(pageText, text) && !readAgain.some((body) => body.includes(text)),
      checked: (text) =>
        checkedTexts.some((checked) => standsIn(checked, text) || (checked.length > 3 && text.includes(checked))),
    };
    const next = nextCheck(calls, exchange.during);
    const place = (next ?? calls.findLast(({ number }) => number <= exchange.during))?.place;
    return OPERATORS.flatMap(({ name: operator, faults }) =>
      faults(exchange, seen).map(
        ({ variant, what, advice, odds, warrants = true, wrongValueOf, answer, change }): Aim => ({
          mutant: {
            id: mutantId(operator, name, variant),
            family: 'network',
            operator,
            what,
            advice,
            blunt: true,
            where: name,
            neighbourhood: name,
            clashesOn: wrongValueOf,
            fault: faultOn(name, { answer, change }),
          },
          cover: { test, place, odds: odds * (next ? (next.atOnce ? 1 : 0.7) : NEVER_CHECKED) },
          warrants,
        }),
      ),
    );
  });
}
