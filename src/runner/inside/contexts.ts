import { readFileSync } from 'node:fs';
import type { Browser, BrowserContext, Frame, Page, Request } from '@playwright/test';
import { BINDING, ENGINE, type PageReport } from '../page/api';
import { askAboutRequest, tell } from './parent';
import { run } from './run';
import { watchTraffic } from './traffic';
import { aside, objectIn, type Send, type WireCall } from './wire';

const ENGINE_SOURCE = `({ queryAll: (element, order) => window.__achillesRun?.touch(element, order) ?? [element] })`;
const pageScript = readFileSync(require.resolve('#runner-page'), 'utf8');

const contexts = new Set<BrowserContext>();
const inFlight = new Set<Request>();

export const traffic = {
  /** When a request last ended. */
  endedAt: 0,
  /** When the page last sent a write. */
  wroteAt: 0,
  /** When a poll or a push last changed the page. */
  backgroundAt: 0,
  get isWriting(): boolean {
    return [...inFlight].some((request) => request.method() !== 'GET' && !hasGone(frameOf(request)));
  },
  /** The address of a request that is under way. */
  get open(): string | undefined {
    const request = [...inFlight].find((candidate) => !hasGone(frameOf(candidate)));
    return request && request.url().replace(/\?.*/, '');
  },
};

export function openPages(): Page[] {
  return [...contexts].flatMap((context) => context.pages());
}

export function openFrames(): Frame[] {
  return openPages().flatMap((page) => page.frames());
}

/** Whether the job has closed all that it opened. A context that lives on would carry this job's scripts into the next. */
export function closeRun(): boolean {
  inFlight.clear();
  return contexts.size === 0;
}

function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

function hasGone(frame?: Frame): boolean {
  return frame !== undefined && (frame.isDetached() || frame.page().isClosed());
}

function countRequests(context: BrowserContext): void {
  const ended = (request: Request): void => {
    if (inFlight.delete(request)) traffic.endedAt = Date.now();
  };
  context.on('request', (request) => {
    if (request.resourceType() !== 'eventsource') inFlight.add(request);
    if (request.method() !== 'GET') traffic.wroteAt = Date.now();
  });
  context.on('response', (response) => {
    const request = response.request();
    // A body that the app never reads never finishes. The page knows when one is being read.
    if (request.resourceType() === 'fetch') ended(request);
  });
  const arriving = new WeakSet<Frame>();
  context.on('request', (request) => {
    const frame = request.isNavigationRequest() && frameOf(request);
    if (frame) arriving.add(frame);
  });
  context.on('page', (page) =>
    page.on('framenavigated', (frame) => {
      if (!arriving.delete(frame)) return;
      // What the document before it had asked for may never be heard of again.
      for (const request of inFlight) if (frameOf(request) === frame && !request.isNavigationRequest()) ended(request);
    }),
  );
  context.on('requestfinished', ended).on('requestfailed', ended);
}

async function hear(report: PageReport): Promise<boolean> {
  if (report.type === 'send') {
    const { url, data: body } = report;
    return (await askAboutRequest({ id: '', method: 'WS', url, type: 'socket', body, phase: run.phase })) !== 'block';
  }
  if (report.type === 'background') traffic.backgroundAt = Date.now();
  else if (report.type !== 'push') tell({ type: 'page', report });
  else if (run.test) run.test.pushes++;
  return true;
}

async function adopt(context: BrowserContext, browser: Browser | undefined): Promise<void> {
  const { number, job } = run;
  contexts.add(context);
  context.on('close', () => contexts.delete(context));
  countRequests(context);
  run.plugin?.adopt(context);
  await Promise.all([
    browser && watchTraffic(browser),
    context.exposeBinding(BINDING, (_source, report: PageReport) => number === run.number && hear(report)),
    // In this order, and each on its own, so that one which throws does not stop the next.
    ...[pageScript, ...(job.initScripts ?? [])].map((content) => context.addInitScript({ content })),
  ]);
}

export const MAKES_CONTEXT = /^(newContext|launchPersistentContext|connectOverCDP)$/;

/** Sends a call that makes a browser context, and readies that context before the test gets it. */
export async function makeContext(call: WireCall, send: Send): Promise<unknown> {
  const params = { ...call.params };
  if (call.method !== 'connectOverCDP') {
    params.selectorEngines = [
      ...((params.selectorEngines ?? []) as unknown[]),
      { name: ENGINE, source: ENGINE_SOURCE },
    ];
    // A policy may name scripts by their hashes.
    if (run.job.scripts) params.bypassCSP = true;
  }
  const result = await send({ ...call, params });
  const context = objectIn<BrowserContext>(result, 'context') ?? objectIn<BrowserContext>(result, 'defaultContext');
  const browser = call.type === 'Browser' ? (call.object as Browser) : objectIn<Browser>(result, 'browser');
  if (context) await aside(() => adopt(context, browser));
  return result;
}
