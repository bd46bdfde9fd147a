import type { Frame, Locator } from '@playwright/test';
import type { Fingerprint, Lineage, Printed } from '../../element/fingerprint';
import type { Ref } from '../../element/view';
import { build, selectorOf } from '../../runner/inside/links';
import type { Changes, Path, Piece } from '../source/path';

const MOST_CANDIDATES = 80;

/** A locator on the page as it is now. Its calls must be made aside from the test's. */
export class Scene {
  constructor(
    readonly root: Frame,
    readonly path: Path,
    private readonly typed: string[],
  ) {}

  locator(changes: Changes, upTo?: Piece, bare?: boolean): Locator {
    return build(this.root, this.path.steps(changes, upTo, bare));
  }

  selector(changes: Changes): string {
    return selectorOf(this.locator(changes));
  }

  /** A selector that Playwright cannot read, or a frame that is not there, finds nothing. */
  async refs(changes: Changes, upTo?: Piece, bare?: boolean): Promise<Ref[]> {
    const frames = this.path.pieces
      .slice(0, upTo ? this.path.pieces.indexOf(upTo) : undefined)
      .filter(({ isFrame }) => isFrame);
    for (const piece of frames)
      if (
        !(await this.locator(changes, piece)
          .count()
          .catch(() => 0))
      )
        return [];
    return this.locator(changes, upTo, bare)
      .evaluateAll((found) => found.map((element) => window.__achilles?.refOf(element) ?? ''))
      .catch(() => []);
  }

  /** The document in which a piece, by default the last, is looked for. */
  async frame(changes: Changes, piece = this.path.pieces.at(-1)): Promise<Frame | undefined> {
    const owner = this.path.pieces
      .slice(0, this.path.pieces.indexOf(piece as Piece))
      .findLast(({ isFrame }) => isFrame);
    if (!owner) return this.root;
    const [handle] = await this.locator(changes, owner)
      .elementHandles()
      .catch(() => []);
    return (await handle?.contentFrame()) ?? undefined;
  }

  prints(frame: Frame, refs: Ref[]): Promise<Printed[]> {
    return this.ask(frame, { refs });
  }

  candidates(frame: Frame, prints: Fingerprint[], most = MOST_CANDIDATES): Promise<Printed[]> {
    return this.ask(frame, { like: { prints, most } });
  }

  lineage(frame: Frame, ref: Ref): Promise<Lineage> {
    return frame.evaluate((wanted) => window.__achilles?.lineageOf(wanted) ?? [], ref);
  }

  private async ask(frame: Frame, query: object): Promise<Printed[]> {
    const json = await frame
      .evaluate((given) => window.__achilles?.prints(given), { ...query, typed: this.typed })
      .catch(() => undefined);
    return JSON.parse(json ?? '[]') as Printed[];
  }
}
