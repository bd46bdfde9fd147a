import type { Request, Response } from '@playwright/test';
import { AchillesError } from '../project/errors';
import { eventually } from './eventually';
import { pageStep, type Action, type WaitOptions } from './step';
import { matchesPath } from './url-pattern';

const FIRST_ERROR_STATUS = 400;
const REQUESTS_SHOWN = 10;
const APP_REQUEST_TYPES = new Set(['document', 'xhr', 'fetch', 'ping']);

/** The requests that started during a step, each with its status once it has one. */
type Traffic = Map<Request, number | undefined>;

export const requests = {
  /** The action causes a request such as `POST /api/todos/:id`, which is answered with a status below 400. */
  verifyRequest: pageStep(
    async (session, expected: string, action: Action, options?: WaitOptions): Promise<void> => {
      const matches = matcherFor(expected);
      const context = session.page.context();
      const traffic: Traffic = new Map();
      const onRequest = (request: Request): unknown => traffic.set(request, undefined);
      const onResponse = (response: Response): void => {
        if (traffic.has(response.request())) traffic.set(response.request(), response.status());
      };
      context.on('request', onRequest).on('response', onResponse);
      try {
        await action();
        await eventually(() => problemWith(traffic, expected, matches), session.limit(options));
      } finally {
        context.off('request', onRequest).off('response', onResponse);
      }
    },
    (expected) => expected.replace(/\?.*/s, ''),
  ),
};

function matcherFor(expected: string): (request: Request) => boolean {
  const [, method, path] = /^([a-z]+) +(\/.*)$/i.exec(expected) ?? [];
  if (!method || !path) {
    const problem = `${JSON.stringify(expected)} is not a method and a path.`;
    throw new AchillesError('BAD_ARGUMENT', problem, 'Write it like "POST /api/todos/:id".');
  }
  return (request) => request.method() === method.toUpperCase() && matchesPath(path, request.url());
}

function problemWith(traffic: Traffic, expected: string, matches: (request: Request) => boolean): string | undefined {
  const matching = [...traffic].filter(([request]) => matches(request));
  if (matching.some(([, status]) => status !== undefined && status < FIRST_ERROR_STATUS)) return undefined;
  if (matching.length > 0) return `The request ${expected} did not succeed.${listed(matching)}`;
  const others = [...traffic].filter(([request]) => APP_REQUEST_TYPES.has(request.resourceType()));
  return `The action caused no request ${expected}.${others.length > 0 ? ` It caused:${listed(others)}` : ''}`;
}

function listed(exchanges: [Request, number | undefined][]): string {
  return exchanges
    .slice(0, REQUESTS_SHOWN)
    .map(([request, status]) => {
      const outcome = status ?? request.failure()?.errorText ?? 'no answer yet';
      return `\n  ${request.method()} ${new URL(request.url()).pathname} → ${outcome}`;
    })
    .join('');
}
