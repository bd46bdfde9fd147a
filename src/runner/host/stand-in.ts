import type { ChildProcess } from 'node:child_process';
import { EventEmitter } from 'node:events';
import type { FromWorker, TestGroup, ToWorker, WorkerEvent, WorkerInit } from '../protocol';

/** Says what becomes of a group: a real worker runs it, or it counts as skipped once the promise settles. */
export type Decide = (group: TestGroup, init: WorkerInit) => ChildProcess | Promise<void>;

/** What Playwright's runner gets in place of a worker process. */
export class StandIn extends EventEmitter {
  private init?: WorkerInit;
  private real?: { child: ChildProcess; ready: Promise<unknown> };

  constructor(private readonly decide: Decide) {
    super();
    setImmediate(() => this.emit('message', { method: 'ready' }));
  }

  get pid(): number | undefined {
    return this.real?.child.pid;
  }

  send(message: ToWorker): void {
    const { real, init } = this;
    if (real) void real.ready.then(() => real.child.send(message));
    else if (message.method === '__init__') this.init = message.params;
    else if (message.method === '__stop__') setImmediate(() => this.emit('exit', 0, null));
    else if (init) {
      const decision = this.decide(message.params.params, init);
      if (decision instanceof Promise) void decision.then(() => this.skip(message.params.params));
      else this.become(decision, [{ method: '__init__', params: init }, message]);
    }
  }

  private become(child: ChildProcess, backlog: ToWorker[]): void {
    const ready = new Promise((resolve) =>
      child.on('message', (message: FromWorker) =>
        message.method === 'ready' ? resolve(undefined) : this.emit('message', message),
      ),
    );
    child.on('error', () => undefined).on('exit', (...reason) => this.emit('exit', ...reason));
    this.real = { child, ready };
    for (const message of backlog) this.send(message);
  }

  private skip({ entries }: TestGroup): void {
    const dispatch = (params: WorkerEvent): boolean => this.emit('message', { method: '__dispatch__', params });
    for (const { testId } of entries) {
      dispatch({ method: 'testBegin', params: { testId, startWallTime: Date.now() } });
      const end = { testId, status: 'skipped', expectedStatus: 'skipped', duration: 0, errors: [], annotations: [] };
      dispatch({ method: 'testEnd', params: end });
    }
    dispatch({ method: 'done', params: { fatalErrors: [], skipTestsDueToSetupFailure: [] } });
  }
}
