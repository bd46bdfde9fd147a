// Runs first in each of our workers, which are Playwright's own.
import { createRequire } from 'node:module';
import { isMainThread } from 'node:worker_threads';
import type * as Playwright from '@playwright/test';
import type { ToInside } from '../job';
import type { FromWorker, ToWorker } from '../protocol';
import { handleCall } from './calls';
import { closeRun } from './contexts';
import { watchSleeps } from './give-up';
import { receive } from './parent';
import { run } from './run';
import { follow } from './tests';
import { tapWire } from './wire';

function install(): void {
  const load = createRequire(process.argv[1] ?? '');
  let playwright: typeof Playwright | undefined;
  // What a test forks must not load this file again.
  process.execArgv = [];

  process.on('message', (message: ToInside | ToWorker) => {
    if (!('achilles' in message)) {
      if (message.method === '__dispatch__' && run.job.reload)
        delete load.cache[load.resolve(message.params.params.file)];
    } else if ('job' in message.achilles) {
      if (!playwright) {
        playwright = load('playwright/test') as typeof Playwright;
        tapWire(playwright, handleCall);
        watchSleeps();
      }
      run.begin(message.achilles.job);
    } else receive(message.achilles.answers, message.achilles.answer);
  });

  const send = process.send?.bind(process) as (message: unknown) => boolean;
  process.send = ((message: FromWorker) => {
    if (message.method !== '__dispatch__') return send(message);
    if (playwright) follow(message.params, playwright.test, closeRun);
    return true;
  }) as typeof process.send;
}

// The thread that loads ES modules runs preloads too.
if (isMainThread) install();
