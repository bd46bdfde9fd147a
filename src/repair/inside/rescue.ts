import type { Frame } from '@playwright/test';
import { describeElement, type Printed } from '../../element/fingerprint';
import { hasEffect, identify, isLikerARival, membership, type Asking, type Identity } from '../identify';
import type { Known } from '../known';
import type { Decline } from '../messages';
import type { Changes } from '../source/path';
import { guess } from './guess';
import { mendPath, mendPiece, type Goal } from './mend';
import type { Scene } from './scene';

export interface Need {
  known?: Known;
  isAssertion: boolean;
  /** The call is about to check the element's text. */
  blind: boolean;
}

export type Rescue =
  | { changes: Changes; found: Printed[]; anchored: boolean; sameWords: boolean }
  /** The locator finds what it should, so the cause is another. */
  | { intact: true }
  | { declined: Pick<Decline, 'why' | 'detail'> };

/** A frame is known by its own fingerprint, and has to be found before anything in it. */
async function mendFrames(scene: Scene, start: Changes, known?: Known): Promise<Changes | undefined> {
  const changes = new Map(start);
  for (const [index, piece] of scene.path.pieces.entries()) {
    if (!piece.isFrame || (await scene.refs(changes, piece)).length) continue;
    const [old, frame] = [known?.scopes[index], await scene.frame(changes, piece)];
    if (!known || !old || !frame) return undefined;
    const identity = identify({ ...known, count: 1, found: [old], rivals: [] }, await scene.candidates(frame, [old]), {
      blind: false,
      testable: false,
    });
    if (!('found' in identity)) return undefined;
    const findsIt = async (tried: Changes): Promise<boolean> =>
      (await scene.refs(tried, piece)).join() === identity.found[0]?.ref;
    const selector = await mendPiece(scene, piece, changes, { frame, keepsWords: false }, identity.found, findsIt);
    if (!selector) return undefined;
    changes.set(piece.key, selector);
  }
  return changes;
}

/** Keeps the search inside the deepest scope that the locator still finds. `isRow` says that it must not leave it. */
async function scopeOf(
  scene: Scene,
  changes: Changes,
): Promise<{ within: (candidate: Printed) => boolean; isRow: boolean }> {
  for (const piece of scene.path.pieces.slice(0, -1).reverse()) {
    if (piece.isFrame) break;
    const refs = await scene.refs(changes, piece);
    if (refs.length)
      return { within: ({ ancestors }) => ancestors.some((ref) => refs.includes(ref)), isRow: piece.isList };
  }
  return { within: () => true, isRow: true };
}

async function byFingerprint(
  scene: Scene,
  changes: Changes,
  frame: Frame,
  known: Known,
  asking: Asking,
): Promise<[Identity, Goal['isMember']]> {
  const candidates = await scene.candidates(frame, [...known.found, ...known.rivals], 200);
  const { within, isRow } = await scopeOf(scene, changes);
  const inScope = identify(known, candidates, asking, within);
  const identity = 'found' in inScope || isRow ? inScope : identify(known, candidates, asking);
  return [identity, known.count > 1 ? membership(known, candidates, asking.blind) : undefined];
}

/** The locator still finds one element, and that is none of the others. */
async function findsNoRival(scene: Scene, changes: Changes, frame: Frame, known: Known): Promise<boolean> {
  const refs = await scene.refs(changes);
  const [only] = refs.length === 1 ? await scene.prints(frame, refs) : [];
  return only !== undefined && !isLikerARival(known, only.print);
}

function settled(start: Changes, changes: Changes, identity: Extract<Identity, { found: unknown }>): Rescue {
  return [...changes].every(([key, selector]) => start.get(key) === selector)
    ? { intact: true }
    : { ...identity, changes };
}

/** Looks for the element that the locator used to find, and for the smallest change that finds it again. */
export async function rescue(scene: Scene, start: Changes, { known, isAssertion, blind }: Need): Promise<Rescue> {
  const changes = await mendFrames(scene, start, known);
  const frame = changes && (await scene.frame(changes));
  if (!changes || !frame) return { declined: { why: 'gone', detail: 'its frame is not on the page' } };

  let identity: Identity;
  let isMember: Goal['isMember'];
  if (known?.count)
    [identity, isMember] = await byFingerprint(scene, changes, frame, known, {
      blind,
      testable: blind || hasEffect(known.effect),
    });
  else {
    const matches = (await scene.refs(changes)).length;
    const guessed = matches ? undefined : await guess(scene, changes, frame, (await scopeOf(scene, changes)).within);
    if (matches === 1) return { intact: true };
    identity = guessed
      ? { found: [guessed], anchored: true, sameWords: true }
      : {
          declined: matches ? 'ambiguous' : 'gone',
          detail: `it finds ${matches || 'nothing'}, and no fingerprint says what it used to find`,
        };
  }
  if ('declined' in identity && known && (await findsNoRival(scene, changes, frame, known)))
    return settled(start, changes, { found: [], anchored: true, sameWords: true });
  if ('declined' in identity) return { declined: { why: identity.declined, detail: identity.detail } };

  const goal: Goal = { frame, found: identity.found, isMember, scopes: known?.scopes ?? [], keepsWords: isAssertion };
  const mended = await mendPath(scene, changes, goal);
  if (mended) return settled(start, mended, identity);
  const now = `it is now the ${describeElement((identity.found[0] as Printed).print)}`;
  const needsOtherWords = isAssertion && (await mendPath(scene, changes, { ...goal, keepsWords: false }));
  return {
    declined: needsOtherWords
      ? { why: 'value', detail: `${now}, and the words in an assertion's locator are an expected value` }
      : {
          why: 'unwritable',
          detail: `${now}, and no sound selector for that can be written where the locator is made`,
        },
  };
}
