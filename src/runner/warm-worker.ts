import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join, sep } from 'node:path';
import type { FromInside, Job, Notice, Question, TestOutcome, ToInside, Watcher } from './job';
import type { FromWorker, Launch, ToWorker } from './protocol';
import { overlayPreload, type Session } from './session';
import type { SuiteTest } from './suite';

const STOP_MS = 10_000;

export interface Ran {
  outcomes: TestOutcome[];
  /** The worker failed outside any test, or died. */
  problem?: string;
}

let started = 0;

/** Playwright remembers a loaded spec under its path as written, so another spelling makes it load the file again. */
function respelled(file: string, variant: number): string {
  const detour = [...variant.toString(2)].map((bit) => (bit === '1' ? `.${sep}` : sep)).join('');
  const at = file.lastIndexOf(sep) + 1;
  return file.slice(0, at) + detour + file.slice(at);
}

/** One of Playwright's own worker processes, which runs the same tests again and again, also after they have failed. */
export class WarmWorker {
  /** False once it has to be replaced. */
  reusable = true;
  runs = 0;
  private readonly child: ChildProcess;
  private readonly ready: Promise<unknown>;
  private readonly exited: Promise<unknown>;
  private current?: { watcher: Watcher; ran: Ran; done: () => void; fail: (error: unknown) => void };

  constructor(
    private readonly session: Session,
    { project }: SuiteTest,
    options: { root: string; parallelIndex: number },
  ) {
    const { entry, env, init } = session.launches[project] as Launch;
    const workerIndex = init.runnerParams.workerIndex + ++started;
    const artifactsDir = join(session.scratch, `artifacts-${workerIndex}`);
    this.child = fork(entry, {
      cwd: options.root,
      env,
      execArgv: [...overlayPreload(), '--require', require.resolve('./inside/preload')],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.exited = new Promise((resolve) => this.child.on('exit', resolve).on('error', () => undefined)).then(() =>
      this.hear({ type: 'done', reusable: false, problem: 'The worker process ended.' }),
    );
    this.ready = Promise.race([this.exited, once(this.child, 'message')]).then(() => {
      const runnerParams = { ...init.runnerParams, workerIndex, parallelIndex: options.parallelIndex, artifactsDir };
      this.send({ method: '__init__', params: { ...init, runnerParams } });
    });
    this.child.on('message', (message: FromWorker | FromInside) => {
      if (!('achilles' in message)) {
        if (message.method === '__env_produced__' && session.suite.setupTests.some((test) => test.project === project))
          this.handOn(message.params);
      } else if ('notice' in message.achilles) this.hear(message.achilles.notice);
      else void this.answer(message.achilles.asks, message.achilles.question);
    });
  }

  /** Runs tests of one file in their order, and skips those after the first failure. */
  async run(tests: SuiteTest[], job: Job, watcher: Watcher): Promise<Ran> {
    await this.ready;
    if (!this.reusable) return { outcomes: [], problem: 'The worker process did not start.' };
    const ran: Ran = { outcomes: [] };
    const spec = tests[0]?.spec ?? '';
    const file = job.reload ? respelled(spec, this.runs + 1) : spec;
    const entries = tests.flatMap(({ id }) => this.session.entries[id] ?? []);
    try {
      await new Promise<void>((done, fail) => {
        this.current = { watcher, ran, done, fail };
        this.send({ achilles: { job } });
        this.send({
          method: '__dispatch__',
          params: { id: ++this.runs, method: 'runTestGroup', params: { file, entries } },
        });
      });
    } finally {
      this.current = undefined;
    }
    return ran;
  }

  async stop(): Promise<void> {
    this.reusable = false;
    await this.ready;
    this.send({ method: '__stop__' });
    const impatience = setTimeout(() => this.child.kill('SIGKILL'), STOP_MS);
    await this.exited;
    clearTimeout(impatience);
  }

  /** What a setup project puts into the environment is there for the projects after it. */
  private handOn(produced: [string, string | null][]): void {
    for (const { env } of Object.values(this.session.launches))
      for (const [name, value] of produced) env[name] = value ?? undefined;
  }

  private send(message: ToWorker | ToInside): void {
    if (this.child.connected) this.child.send(message);
  }

  private hear(notice: Notice): void {
    if (notice.type === 'done') this.reusable &&= notice.reusable;
    if (!this.current) return;
    const { watcher, ran, done } = this.current;
    watcher.notice(notice);
    if (notice.type === 'ended') ran.outcomes.push(notice.outcome);
    if (notice.type !== 'done') return;
    ran.problem = notice.problem;
    done();
  }

  private async answer(answers: number, { request, response }: Question): Promise<void> {
    const { watcher, fail } = this.current ?? {};
    let answer: unknown = response ? undefined : 'block';
    try {
      if (watcher) answer = response ? await watcher.response(request, response) : watcher.request(request);
    } catch (error) {
      fail?.(error);
    }
    this.send({ achilles: { answers, answer } });
  }
}
