import { chromium, type Browser, type BrowserContext, type BrowserContextOptions } from '@playwright/test';
import { addPageScript } from '../element/look';
import { digestOf, type Finding } from '../findings/finding';
import type { Rules } from '../guard/policy';
import type { Step } from '../plan/plan';
import { AchillesError } from '../project/errors';
import { isLoopback } from '../project/loopback';

/** What all the browsers of one exploration know. */
export class Shared {
  /** The state that a journey starts in, unless it starts signed out. */
  state?: BrowserContextOptions['storageState'];
  /** Steps that each new tab needs, for a session that no saved state can hold. */
  perTab: Step[] = [];
  readonly knownLists = new Set<string>();
  readonly endless = new Set<string>();
  readonly findings = new Map<string, Finding>();

  constructor(
    readonly rules: Rules,
    readonly signal: AbortSignal,
  ) {}

  report(findings: Finding[]): void {
    for (const finding of findings)
      if (!this.findings.has(digestOf(finding))) this.findings.set(digestOf(finding), finding);
  }
}

export async function launchBrowser(executablePath: string | undefined): Promise<Browser> {
  try {
    // The command handles Ctrl-C itself, so that it can undo its files first.
    return await chromium.launch({ executablePath, handleSIGINT: false, handleSIGTERM: false });
  } catch (cause) {
    const problem = `The browser does not start: ${(cause as Error).message.split('\n')[0]}`;
    throw new AchillesError('NO_BROWSER', problem, 'Run `npx achilles doctor` to see what is missing.', { cause });
  }
}

/** A context like those that the generated config gives its tests. */
export async function newContext(
  browser: Browser,
  { rules, state }: Shared,
  signedOut: boolean,
): Promise<BrowserContext> {
  const context = await browser.newContext({
    storageState: signedOut ? undefined : state,
    viewport: { width: 1280, height: 720 },
    locale: 'en-US',
    ignoreHTTPSErrors: isLoopback(rules.app),
    acceptDownloads: false,
  });
  await addPageScript(context);
  return context;
}
