import { formatOf, type AppRequest, type AppResponse } from '../job';
import { askAboutRequest, askAboutResponse } from './parent';
import { run } from './run';
import type { Send, WireCall } from './wire';

interface FetchParams {
  url: string;
  method?: string;
  jsonData?: string;
  postData?: Buffer | string;
  formData?: { name: string; value: string }[];
}

/** Shows the parent a write that the test itself sends, through Playwright's `request`. */
export async function sendApiRequest(call: WireCall, send: Send): Promise<unknown> {
  const { url: address, method = 'GET', jsonData, postData, formData } = call.params as unknown as FetchParams;
  if (/^(GET|HEAD)$/i.test(method)) return send(call);
  const form = formData && new URLSearchParams(formData.map(({ name, value }) => [name, value]));
  const body = String(jsonData ?? form ?? postData ?? '');
  const request: AppRequest = {
    id: '',
    method: method.toUpperCase(),
    url: address,
    type: 'api',
    body,
    phase: run.phase,
  };
  const ruling = await askAboutRequest(request);
  if (ruling === 'block') throw new Error(`Achilles held ${request.method} ${address}.`);
  const result = (await send(call)) as { response: AppResponse & { url: string; fetchUid: string } };
  if (ruling !== 'read') return result;
  const { status, headers, fetchUid, url } = result.response;
  const read = { ...call, method: 'fetchResponseBody', params: { fetchUid }, options: { timeout: 0 } };
  const answer = formatOf({ headers }) === 'json' ? ((await send(read)) as { binary?: Buffer }) : undefined;
  await askAboutResponse({ ...request, url }, { status, headers, body: answer?.binary?.toString() });
  return result;
}
