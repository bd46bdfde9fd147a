import { CHANGED, ENGINE } from '../page/api';
import { run } from './run';
import type { Send, WireCall } from './wire';

/** An app that draws itself anew all the time would otherwise be changed for ever. */
const MOST_CHANGES = 100;

function wasChanged(error: unknown): boolean {
  const { message = '', details } = error as { message?: string; details?: { customErrorMessage?: string } };
  return `${message} ${details?.customErrorMessage}`.includes(CHANGED);
}

/** Sends a call so that what its selector finds passes through the page script. */
export async function sendSpying(call: WireCall, number: number, send: Send): Promise<unknown> {
  const { selector } = call.params;
  const { spy } = run.job;
  // A selector that captures one of its parts cannot be extended.
  const canSpy = typeof selector === 'string' && call.type === 'Frame' && !/(^|>> )\*\w+=/.test(selector);
  if (!canSpy || !spy || run.phase === 'cleanup') return send(call);
  const spying = {
    ...call,
    params: { ...call.params, selector: `${selector} >> ${ENGINE}=${spy === 'touch' ? spy : number}` },
  };
  // Playwright has already matched the page as it was, so after a change the call starts again.
  for (let changes = 0; changes < MOST_CHANGES; changes++) {
    try {
      return await send(spying);
    } catch (error) {
      if (!wasChanged(error)) throw error;
    }
  }
  return send(call);
}
