import { rememberSecrets } from '../project/redact';
import { GuardedWatcher, type Guarding, type Released } from './guarded-watcher';
import type { AppResponse, EndedCall, Notice, Ruling, TestOutcome } from './job';
import type { PageReport, Target } from './page/api';

export interface ObservedCall extends EndedCall {
  /** The first of the elements that its locator resolved to in the end, and how many there were. */
  targets: Target[];
  count: number;
}

export interface Exchange extends Released {
  response: AppResponse;
  /** The number of the test's latest call when the response came. */
  during: number;
}

/** What one test touched. */
export interface Observation {
  outcome?: TestOutcome;
  calls: ObservedCall[];
  exchanges: Exchange[];
  /** The text of its pages, at each look that found it changed. */
  pageTexts: string[];
  /** From init scripts. */
  notes: { note: unknown; during: number }[];
  /** For each of the job's checks, the moments at which it held. */
  checked: Map<string, Set<string>>;
  pageErrors: number;
}

export type Rewrite = (released: Released, response: AppResponse) => Promise<AppResponse | undefined>;

export function noteCheck(checked: Observation['checked'], { name, at }: { name: string; at: string }): void {
  checked.set(name, (checked.get(name) ?? new Set()).add(at));
}

/** Records a run whose job has `spy: 'observe'`. */
export class Observer extends GuardedWatcher {
  readonly observations = new Map<string, Observation>();
  rewrote = false;
  private readonly seen = new Map<number, Pick<ObservedCall, 'targets' | 'count'>>();
  private latestCall = 0;

  constructor(
    guarding: Guarding,
    private readonly rewrite?: Rewrite,
  ) {
    super(guarding);
  }

  private get current(): Observation {
    const empty = { calls: [], exchanges: [], pageTexts: [], notes: [], checked: new Map(), pageErrors: 0 };
    const observation = this.observations.get(this.test) ?? empty;
    this.observations.set(this.test, observation);
    return observation;
  }

  override notice(notice: Notice): void {
    super.notice(notice);
    if (notice.type === 'calling') this.latestCall = notice.call.number;
    else if (notice.type === 'called') this.current.calls.push({ ...notice.call, targets: [], count: 0 });
    else if (notice.type === 'checked') noteCheck(this.current.checked, notice);
    else if (notice.type === 'page') this.hear(notice.report);
    else if (notice.type === 'ended') this.finish(notice.outcome);
  }

  protected onRequest({ ofApp }: Released): Ruling {
    return ofApp ? 'read' : 'send';
  }

  protected async onResponse(released: Released, response: AppResponse): Promise<AppResponse | undefined> {
    if (!released.ofApp) return undefined;
    this.current.exchanges.push({ ...released, response, during: this.latestCall });
    const rewritten = await this.rewrite?.(released, response);
    this.rewrote ||= rewritten !== undefined;
    return rewritten;
  }

  private hear(report: PageReport): void {
    if (report.type === 'error') this.current.pageErrors++;
    if (report.type === 'note') this.current.notes.push({ note: report.note, during: this.latestCall });
    if (report.type !== 'seen') return;
    this.seen.set(report.call, { targets: report.targets, count: report.count });
    if (report.pageText) this.current.pageTexts.push(report.pageText);
  }

  private finish(outcome: TestOutcome): void {
    const { current } = this;
    current.outcome = outcome;
    current.calls.sort((a, b) => a.number - b.number);
    for (const call of current.calls) {
      Object.assign(call, this.seen.get(call.number));
      if (call.typed && call.method !== 'press' && call.targets[0]?.isPassword)
        rememberSecrets({ TYPED_PASSWORD: call.typed });
    }
  }
}
