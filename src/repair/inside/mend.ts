import type { Frame } from '@playwright/test';
import { chooseSelector } from '../../element/choose';
import type { Fingerprint, Printed } from '../../element/fingerprint';
import { likeness } from '../../element/likeness';
import type { Ref } from '../../element/view';
import type { Selector } from '../../repository/address';
import { mendXPath } from '../mend/xpath';
import { textsOf, variantsOf } from '../mend/variants';
import type { Changes, Piece } from '../source/path';
import type { Scene } from './scene';

const MOST_ANCESTORS = 12;
const SCOPES_TRIED = 3;

export interface Goal {
  frame: Frame;
  found: Printed[];
  /** For a list: whether something else that a selector finds belongs to it. */
  isMember?: (element: Printed) => boolean;
  /** What each piece before the last used to find. */
  scopes: (Fingerprint | undefined)[];
  /** The locator is an assertion's, so its words may not change and none may be added. */
  keepsWords: boolean;
}

/** The smallest change to the piece after which it `works`, or else a new selector for the subject. */
export async function mendPiece(
  scene: Scene,
  piece: Piece,
  changes: Changes,
  goal: Pick<Goal, 'frame' | 'keepsWords'>,
  subjects: Printed[],
  works: (changes: Changes) => Promise<boolean>,
): Promise<Selector | undefined> {
  const { frame, keepsWords } = goal;
  const [subject] = subjects as [Printed];
  const old = piece.selector;
  const sameWords = (selector: Selector): boolean => textsOf(selector).join() === textsOf(old).join();
  // A list's entry must go on finding all rows, whichever this test picks.
  const allows = (selector: Selector): boolean =>
    (sameWords(selector) || !(keepsWords || piece.isList || subjects.length > 1)) &&
    piece.edits(selector) !== undefined;
  const changedTo = (selector: Selector): Changes => new Map([...changes, [piece.key, selector]]);
  const lineage = await scene.lineage(frame, subject.ref);

  const xpath =
    old.xpath && (await mendXPath(old.xpath, lineage, (mended) => works(changedTo({ ...old, xpath: mended }))));
  for (const variant of [...(xpath ? [{ ...old, xpath }] : []), ...variantsOf(old, subject.print, lineage)])
    if (allows(variant) && (await works(changedTo(variant)))) return variant;

  const wanted = subjects.map(({ ref }) => ref);
  const find = async (selector: Selector): Promise<Ref[]> => {
    if (!allows(selector)) return [];
    return (await works(changedTo(selector))) ? wanted : scene.refs(changedTo(selector), piece);
  };
  for (const purpose of textsOf(old).length || !(keepsWords || piece.isList || subjects.length > 1)
    ? (['act', 'read'] as const)
    : (['read', 'act'] as const)) {
    const fresh = await chooseSelector({ frame, refs: wanted, purpose }, find);
    if (fresh && (await works(changedTo(fresh)))) return fresh;
  }
  return undefined;
}

/** Changes the pieces that no longer lead to the goal, first to last. Nothing if no selector can be written. */
export async function mendPath(scene: Scene, start: Changes, goal: Goal): Promise<Changes | undefined> {
  const { frame, found, isMember, scopes } = goal;
  const [first] = found as [Printed];
  const { pieces } = scene.path;
  const changes = new Map(start);
  const reachesGoal = async (tried: Changes): Promise<boolean> => {
    const refs = await scene.refs(tried);
    const others = refs.filter((ref) => !found.some((element) => element.ref === ref));
    if (refs.length - others.length < found.length) return false;
    return !others.length || (isMember !== undefined && (await scene.prints(frame, others)).every(isMember));
  };

  for (const [index, piece] of pieces.entries()) {
    if (await reachesGoal(changes)) return changes;
    if (piece.isFrame) continue;
    let selector: Selector | undefined;
    if (index === pieces.length - 1) selector = await mendPiece(scene, piece, changes, goal, found, reachesGoal);
    else {
      const leadsThere = async (tried: Changes): Promise<boolean> =>
        (await scene.refs(tried, piece)).some((ref) => first.ancestors.includes(ref));
      if (await leadsThere(changes)) continue;
      const old = scopes[index];
      const ancestors = await scene.prints(frame, first.ancestors.slice(0, MOST_ANCESTORS));
      const likest = old
        ? ancestors.sort((a, b) => likeness(old, b.print).points - likeness(old, a.print).points).slice(0, SCOPES_TRIED)
        : ancestors;
      // First a change that mends the whole locator, and then one that leaves the rest to later pieces.
      for (const isWhole of [true, false]) {
        for (const subject of likest) {
          const findsIt = async (tried: Changes): Promise<boolean> => {
            const refs = await scene.refs(tried, piece);
            return refs.includes(subject.ref) && (isWhole ? reachesGoal(tried) : refs.length === 1 || found.length > 1);
          };
          selector ??= await mendPiece(scene, piece, changes, goal, [subject], findsIt);
        }
      }
    }
    if (!selector) return undefined;
    changes.set(piece.key, selector);
  }
  return (await reachesGoal(changes)) ? changes : undefined;
}
