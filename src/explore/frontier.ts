import type { Screen } from './app-map';
import type { Visitor } from './visitor';

/** What each earlier try on a screen, and each step on the way to it, takes off a task's weight. */
const COST = { earlierTry: 1.5, step: 2 };

export interface Task {
  /** For the report: `the button "Save" on Settings`. */
  what: string;
  screen: Screen;
  weight: number;
  /** Says, when the task's turn comes, that others have made it pointless. */
  needless?: () => boolean;
  run: (visitor: Visitor) => Promise<void>;
}

/** The work that is left. New screens have had no tries yet, so their controls come first. */
export class Frontier {
  readonly tasks: Task[] = [];
  private readonly tries = new Map<Screen, number>();
  private running = 0;
  private waiting: (() => void)[] = [];

  add(task: Task): void {
    this.tasks.push(task);
    this.wake();
  }

  /** Works until nothing is left or the deadline has passed. A task that has begun is finished. */
  async work(visitor: Visitor, deadline: number, run: (task: Task, visitor: Visitor) => Promise<void>): Promise<void> {
    while (Date.now() < deadline) {
      const task = this.take();
      if (!task && !this.running) return;
      if (!task) {
        await new Promise<void>((resolve) => this.waiting.push(resolve));
        continue;
      }
      this.running++;
      try {
        await run(task, visitor);
      } finally {
        this.running--;
        this.wake();
      }
    }
  }

  private take(): Task | undefined {
    const urgency = ({ weight, screen }: Task): number =>
      weight - COST.earlierTry * (this.tries.get(screen) ?? 0) - COST.step * screen.path.length;
    while (this.tasks.length) {
      const best = this.tasks.reduce((most, task) => (urgency(task) > urgency(most) ? task : most));
      this.tasks.splice(this.tasks.indexOf(best), 1);
      if (best.needless?.()) continue;
      this.tries.set(best.screen, (this.tries.get(best.screen) ?? 0) + 1);
      return best;
    }
    return undefined;
  }

  private wake(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
