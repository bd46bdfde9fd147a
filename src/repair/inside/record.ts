import type { Known } from '../known';
import type { Changes } from '../source/path';
import type { Scene } from './scene';

const MOST_ELEMENTS = 5;
const MOST_RIVALS = 8;

export type Sight = Pick<Known, 'count' | 'found' | 'rivals' | 'scopes'>;

/** What the locator finds now, what looks like that, and what each earlier piece finds around it. */
export async function sightOf(scene: Scene, changes: Changes): Promise<Sight> {
  const [refs, frame] = [await scene.refs(changes), await scene.frame(changes)];
  const printed = frame && refs.length ? await scene.prints(frame, refs.slice(0, MOST_ELEMENTS)) : [];
  const [first] = printed;
  if (!frame || !first) return { count: 0, found: [], rivals: [], scopes: [] };
  const found = printed.map(({ print }) => print);
  const alike = await scene.candidates(frame, found, refs.length + MOST_RIVALS + 2);
  const rivals = alike
    .filter(({ ref }) => !refs.includes(ref))
    .slice(0, MOST_RIVALS)
    .map(({ print }) => print);
  const scopes: Sight['scopes'] = [];
  for (const piece of scene.path.pieces.slice(0, -1)) {
    const [own, home] = [await scene.refs(changes, piece), await scene.frame(changes, piece)];
    const ref = piece.isFrame ? own[0] : [first.ref, ...first.ancestors].find((at) => own.includes(at));
    scopes.push(ref && home ? (await scene.prints(home, [ref]))[0]?.print : undefined);
  }
  return { count: refs.length, found, rivals, scopes };
}

/** The values in each piece, as `review` looks it up. */
export function codeOfPieces({ path }: Scene, changes: Changes, blank: (text: string) => string): string[] {
  const valuesOf = (value: unknown): string[] =>
    typeof value === 'string'
      ? [value]
      : value && typeof value === 'object'
        ? Object.values(value).flatMap(valuesOf)
        : [];
  return path.pieces.map(({ key, selector }) => blank(valuesOf(changes.get(key) ?? selector).join(' ')));
}
