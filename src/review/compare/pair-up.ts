import { groupBy } from '../../project/group-by';

/** Pairs the items of two lists, in passes from the surest likeness to the faintest. Each item is paired once. */
export class Pairing<Item> {
  readonly pairs = new Map<Item, Item>();
  readonly before: Set<Item>;
  readonly after: Set<Item>;

  constructor(before: Item[], after: Item[]) {
    this.before = new Set(before);
    this.after = new Set(after);
  }

  /** Pairs what is left and has the same key. `pick` chooses among those, or declines. */
  by(keyOf: (item: Item) => string, pick = (_old: Item, candidates: Item[]): Item | undefined => candidates[0]): this {
    const groups = groupBy(this.after, keyOf);
    for (const old of this.before) {
      const partner = pick(old, groups.get(keyOf(old))?.filter((item) => this.after.has(item)) ?? []);
      if (partner === undefined) continue;
      this.pairs.set(old, partner);
      this.before.delete(old);
      this.after.delete(partner);
    }
    return this;
  }
}
