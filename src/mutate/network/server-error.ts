import { formatOf, type AppResponse } from '../../runner/job';
import type { NetworkOperator } from './operator';

const MESSAGE = 'Internal Server Error';

function failure(asJson: boolean, allowing: AppResponse['headers']): () => AppResponse {
  const headers = [{ name: 'Content-Type', value: asJson ? 'application/json' : 'text/html' }, ...allowing];
  const body = asJson
    ? JSON.stringify({ error: MESSAGE, message: MESSAGE })
    : `<!doctype html><title>${MESSAGE}</title><pre>${MESSAGE}</pre>`;
  return () => ({ status: 500, headers, body });
}

export const serverError: NetworkOperator = {
  name: 'server-error',
  faults: ({ request, response }, { request: name }) => [
    {
      what: `${name} fails with status 500.`,
      advice: 'Assert something that the page shows only when this request has succeeded.',
      odds: request.type === 'page' ? 0.6 : 0.5,
      answer: failure(
        request.type !== 'page' && formatOf(response) !== 'html',
        response.headers.filter((header) => /^access-control-/i.test(header.name)),
      ),
    },
  ],
};
