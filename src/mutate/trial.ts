import { debuglog } from 'node:util';
import { GuardedWatcher, type Guarding, type Released } from '../runner/guarded-watcher';
import type { AppResponse, Notice, Ruling, TestOutcome } from '../runner/job';
import type { Lane } from '../runner/lane';
import { noteCheck, type Observation } from '../runner/observe';
import type { Fault, Mutant } from './mutant';
import type { PageNote } from './page/order';
import type { Stage } from './stage';
import type { Subject } from './subject';

/** One run of a subject, under a mutant or as a control. */
export interface Trial {
  failure?: NonNullable<TestOutcome['failure']> & { test: string };
  applied: boolean;
  /** Which did, of several at once. */
  appliedIds: Set<string>;
  /** The failure came right after a fault that accounts for it. */
  explained: boolean;
  held?: string;
  wrote: boolean;
  checked: Observation['checked'];
}

const SHORTEST_MADE_UP = 3;
const trace = debuglog('achilles');

class FaultWatcher extends GuardedWatcher {
  applied = false;
  readonly appliedIds = new Set<string>();
  readonly checked: Observation['checked'] = new Map();
  pageErrors = 0;
  /** How many assertions have passed since the mutant last applied. */
  passedSince = 0;

  constructor(
    guarding: Guarding,
    private readonly fault: Fault,
  ) {
    super(guarding);
  }

  override notice(notice: Notice): void {
    super.notice(notice);
    if (notice.type === 'checked') noteCheck(this.checked, notice);
    if (notice.type === 'page' && notice.report.type === 'error') this.pageErrors++;
    if (
      notice.type === 'called' &&
      notice.call.passed &&
      notice.call.kind === 'assertion' &&
      notice.call.phase !== 'cleanup'
    )
      this.passedSince++;
    const note = notice.type === 'page' && notice.report.type === 'note' ? (notice.report.note as PageNote) : undefined;
    if (note && 'applied' in note) this.appliedIds.add(note.applied);
    if (notice.type === 'checked' || (note && 'applied' in note)) this.apply('page');
  }

  protected onRequest(released: Released): Ruling {
    const { request, sent, kind } = released;
    if (request.phase === 'cleanup' || request.type === 'api' || request.type === 'socket') return 'send';
    const savesMadeUp = sent.fields.some(
      ([, value]) => value.length >= SHORTEST_MADE_UP && this.fault.madeUp?.includes(value),
    );
    if (savesMadeUp && !this.made.any && (kind === 'write' || (kind === 'create' && released.namesRecord))) {
      this.held ??= `${sent.method} ${sent.url.pathname} would save the wrong value into an existing record`;
      return 'block';
    }
    const ruling = this.fault.request?.(released) ?? 'send';
    if (typeof ruling === 'object') this.apply('response');
    return ruling;
  }

  protected async onResponse(released: Released, response: AppResponse): Promise<AppResponse | undefined> {
    const changed = released.ofApp ? await this.fault.response?.(released, response) : undefined;
    if (changed) this.apply('response');
    return changed;
  }

  private apply(proof: Fault['proof']): void {
    if (proof !== this.fault.proof) return;
    this.applied = true;
    this.passedSince = 0;
  }
}

/** Without a mutant it is a control: the same run, with nothing changed. */
export async function runTrial(
  stage: Stage,
  lane: Lane,
  subject: Subject,
  mutant?: Pick<Mutant, 'id' | 'fault' | 'blunt'>,
): Promise<Trial> {
  const began = Date.now();
  const fault = mutant?.fault() ?? { proof: 'none' };
  const job = { ...fault.job, green: subject.way.patient ? undefined : subject.green };
  const { outcomes, watcher } = await stage.run(
    lane,
    subject,
    job,
    (guarding) => new FaultWatcher({ ...guarding, green: !mutant }, fault),
  );
  const failed = outcomes.find(({ failure }) => failure);
  const failure = failed?.failure && { ...failed.failure, test: failed.id };
  const { applied, held, wrote, checked } = watcher;
  trace(
    '%s, %s: %s in %d ms',
    mutant?.id ?? 'control',
    subject.tests[0].title,
    failure
      ? `failed${failure.early ? ' early' : ''} (${failure.waitedFor ?? 'no wait that can be cut short'})`
      : 'passed',
    Date.now() - began,
  );
  const isPlain = Boolean(mutant?.blunt) || watcher.pageErrors > subject.pageErrors;
  // A lost delete leaves data behind in a test that passes.
  if (wrote && (mutant || failure) && stage.settings.reset === undefined) stage.disturbances++;
  return {
    failure,
    applied,
    appliedIds: new Set([...(fault.applied ?? []), ...watcher.appliedIds]),
    held,
    wrote,
    checked,
    explained: applied && isPlain && failure?.call !== undefined && watcher.passedSince === 0,
  };
}
