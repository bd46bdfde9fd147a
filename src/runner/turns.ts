export interface Claim {
  /** Nothing else may run beside it. */
  alone?: boolean;
  /** Two claims that share a name do not run together. */
  names: string[];
}

function clash(a: Claim, b: Claim): boolean {
  return Boolean(a.alone || b.alone) || a.names.some((name) => b.names.includes(name));
}

/** Lets work run side by side unless its claims clash. What clashes runs in the order in which it came. */
export class Turns {
  private readonly queue = new Map<Claim, Promise<unknown>>();

  async take<T>(given: Claim, work: () => Promise<T>): Promise<T> {
    const claim = { ...given };
    const before = [...this.queue].filter(([other]) => clash(claim, other)).map(([, done]) => done);
    const result = Promise.allSettled(before).then(work);
    this.queue.set(claim, result);
    return result.finally(() => this.queue.delete(claim));
  }
}
