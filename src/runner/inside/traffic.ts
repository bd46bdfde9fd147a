import { isUtf8 } from 'node:buffer';
import type { Browser, CDPSession } from '@playwright/test';
import { bodyOf, type Paused } from '../../guard/paused';
import { formatOf, type AppRequest, type AppResponse } from '../job';
import { askAboutRequest, askAboutResponse } from './parent';
import { run } from './run';

const JUDGED_TYPES = ['Document', 'XHR', 'Fetch', 'Ping', 'Other'] as const;
/** They describe the bytes that were sent, or would let a changed response be used again. */
const STALE_HEADER = /^(content-(length|encoding)|transfer-encoding|cache-control|etag|last-modified)$/i;

const listening = new WeakMap<Browser, { session: Promise<CDPSession>; enabledFor?: number }>();

function requestOf(paused: Paused): AppRequest {
  const { requestId: id, resourceType, request } = paused;
  const type = resourceType === 'Document' ? 'page' : /^(Script|Stylesheet)$/.test(resourceType) ? 'asset' : 'data';
  return { id, method: request.method, url: request.url, type, body: bodyOf(paused) ?? '', phase: run.phase };
}

async function fulfil(
  session: CDPSession,
  requestId: string,
  { status, headers, body = '' }: AppResponse,
): Promise<void> {
  await session.send('Fetch.fulfillRequest', {
    requestId,
    responseCode: status,
    responsePhrase: status >= 500 ? 'Internal Server Error' : 'OK',
    responseHeaders: [
      ...headers.filter(({ name }) => !STALE_HEADER.test(name)),
      { name: 'Cache-Control', value: 'no-store' },
    ],
    body: Buffer.from(body).toString('base64'),
  });
}

async function onRequest(session: CDPSession, paused: Paused): Promise<void> {
  const { requestId } = paused;
  const ruling = await askAboutRequest(requestOf(paused));
  if (typeof ruling === 'object') await fulfil(session, requestId, ruling);
  else if (ruling === 'block') await session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  else await session.send('Fetch.continueRequest', { requestId, interceptResponse: ruling === 'read' });
}

async function textOf(session: CDPSession, requestId: string): Promise<string | undefined> {
  const read = await session.send('Fetch.getResponseBody', { requestId }).catch(() => undefined);
  const bytes = read && Buffer.from(read.body, read.base64Encoded ? 'base64' : 'utf8');
  return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
}

async function onResponse(session: CDPSession, paused: Paused): Promise<void> {
  const { requestId, responseStatusCode: status, responseHeaders: headers = [] } = paused;
  const readable = status !== undefined && (status < 300 || status >= 400) && formatOf({ headers });
  const body = readable ? await textOf(session, requestId) : undefined;
  const replacement =
    status === undefined ? undefined : await askAboutResponse(requestOf(paused), { status, headers, body });
  if (replacement) await fulfil(session, requestId, replacement);
  else await session.send('Fetch.continueRequest', { requestId });
}

/**
 * Puts the browser's requests to the parent. It listens below Playwright's routes, so a route of the user's that
 * continues a request does not hide it, and one that answers it keeps its answer.
 */
export async function watchTraffic(browser: Browser): Promise<void> {
  const state = listening.get(browser) ?? {
    session: browser.newBrowserCDPSession().then((session) =>
      session.on('Fetch.requestPaused', (paused) => {
        const answered = paused.responseStatusCode ?? paused.responseErrorReason;
        // A request whose page has gone cannot be answered, and is not sent either.
        (answered === undefined ? onRequest : onResponse)(session, paused).catch(() => undefined);
      }),
    ),
  };
  listening.set(browser, state);
  if (state.enabledFor === run.number) return;
  const assets = [
    ...(run.job.scripts ?? []).map((urlPattern) => ({ urlPattern, resourceType: 'Script' as const })),
    ...(run.job.spy === 'observe' ? [{ urlPattern: 'http*', resourceType: 'Stylesheet' as const }] : []),
  ].map((pattern) => ({ ...pattern, requestStage: 'Response' as const }));
  const judged = JUDGED_TYPES.map((resourceType) => ({ urlPattern: 'http*', resourceType }));
  await (await state.session).send('Fetch.enable', { patterns: [...judged, ...assets] });
  state.enabledFor = run.number;
}
