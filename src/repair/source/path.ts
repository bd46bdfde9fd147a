import type { Address, Selector } from '../../repository/address';
import type { Link } from '../../runner/inside/links';
import { isUsersFile } from '../../runner/inside/tests';
import { selectorOfLink, stepsFor, type Step } from './calls';
import { editLink } from './code-piece';
import { callAt, textOf } from './code';
import type { Edit } from './edit';
import { editEntry, writtenIn, type Written } from './entries';

export interface SourceFiles {
  /** The spec and what it imports. */
  code: string[];
  repositories: string[];
}

/** A part of a locator that is written in one place, and can be changed there. */
export interface Piece {
  /** The same wherever this part is used. */
  key: string;
  selector: Selector;
  isFrame: boolean;
  /** It stands for rows, of which something later picks one. */
  isList: boolean;
  file: string;
  /** Nothing if the selector cannot be written in this place. */
  edits(selector: Selector): Edit[] | undefined;
}

export type Changes = ReadonlyMap<string, Selector>;

/** A locator as its pieces. */
export interface Path {
  pieces: Piece[];
  /** Its calls with some pieces changed, up to one piece and what narrows it. `bare` leaves the narrowing out. */
  steps(changes: Changes, upTo?: Piece, bare?: boolean): Step[];
}

interface Part {
  pieces: Piece[];
  steps(changes: Changes, upTo?: Piece, bare?: boolean): Step[];
}

function entryPiece(
  written: Written | undefined,
  key: string,
  selector: Selector,
  more: Pick<Piece, 'isFrame' | 'isList'>,
): Piece {
  return {
    ...more,
    key,
    selector,
    file: written?.file ?? '',
    edits: (changed) => (written && (!more.isFrame || changed.css) ? editEntry(written, changed) : undefined),
  };
}

function ofEntry([address, row]: [Address, string | undefined], { repositories }: SourceFiles): Part {
  const all = writtenIn(repositories);
  const [page = ''] = address.entry ?? [];
  const chain: Address[] = [];
  for (let at: Address | undefined = address; at; at = at.within) chain.unshift(at);
  const frames = [address.frame ?? []]
    .flat()
    .map((frame, depth) =>
      entryPiece(
        all.filter((written) => written.page === page && !written.element)[depth],
        `${page} frame ${depth}`,
        frame,
        { isFrame: true, isList: false },
      ),
    );
  const entries = chain.map(({ entry = [], selector, list }) =>
    entryPiece(
      all.find((written) => written.page === entry[0] && written.element === entry[1]),
      entry.join('.'),
      selector,
      { isFrame: false, isList: Boolean(list) },
    ),
  );
  return {
    pieces: [...frames, ...entries],
    steps(changes, upTo, bare) {
      const now = ({ key, selector }: Piece): Selector => changes.get(key) ?? selector;
      const depth = frames.indexOf(upTo as Piece);
      if (depth >= 0)
        return [{ method: 'entry', args: [{ selector: now(upTo as Piece), frame: frames.slice(0, depth).map(now) }] }];
      const last = entries.includes(upTo as Piece) ? entries.indexOf(upTo as Piece) : entries.length - 1;
      const rowAt = chain.findLastIndex(({ list }) => list);
      const built = entries
        .slice(0, last + 1)
        .reduce<Address | undefined>(
          (within, piece, index) => ({ ...chain[index], within, selector: now(piece), frame: frames.map(now) }),
          undefined,
        );
      return [{ method: 'entry', args: [built, rowAt < last || (rowAt === last && !bare) ? row : undefined] }];
    },
  };
}

/** Another library's repository makes the locator, from an entry that has this value. */
function writtenFor(link: Link, selector: Selector, { repositories }: SourceFiles): Written | undefined {
  const given = JSON.stringify(link.args);
  const valuesOf = ({ selector: { fallback, exact, ...own } }: Written): string[] =>
    Object.values(own).map((value) => JSON.stringify(value).slice(1, -1));
  const matching = writtenIn(repositories).filter(
    (written) =>
      valuesOf(written).every((value) => given.includes(value)) &&
      Boolean(written.selector.role) === Boolean(selector.role),
  );
  const found = link.stack.filter(({ file }) => isUsersFile(file)).flatMap((place) => callAt(place) ?? []);
  const call = found.map(({ code, call: node }) => textOf(code, node)).join();
  const named = matching.filter(({ page, element }) => call.includes(page) && call.includes(element));
  const longest = Math.max(...matching.map((written) => valuesOf(written).join().length));
  const [only, another] = named.length
    ? named
    : matching.filter((written) => valuesOf(written).join().length === longest);
  return another ? undefined : only;
}

function ofLinks([link, ...narrowing]: [Link, ...Link[]], files: SourceFiles, isCall: boolean): Part {
  const selector = selectorOfLink(link);
  if (!selector) return { pieces: [], steps: () => [link, ...narrowing] };
  const [place] = link.stack;
  const own = { ...link, stack: link.stack.filter(({ file }) => isUsersFile(file)) };
  const written = place && !isUsersFile(place.file) ? writtenFor(link, selector, files) : undefined;
  const kinds = {
    isFrame: link.method === 'frameLocator' || narrowing.some(({ method }) => method === 'contentFrame'),
    isList: narrowing.some(({ method }) => /filter|nth|first|last/.test(method)),
  };
  const isPlain = ({ within, hasText, visible, level }: Selector): boolean => !within && !hasText && !visible && !level;
  const piece: Piece = written
    ? {
        ...entryPiece(written, `${written.page}.${written.element}`, written.selector, kinds),
        edits: (changed) => (isPlain(changed) ? editEntry(written, changed) : undefined),
      }
    : {
        ...kinds,
        key: JSON.stringify([own.stack[0], link.method, link.args]),
        selector,
        file: own.stack[0]?.file ?? '',
        edits: (changed) => editLink(own, changed, files.code, isCall && place === own.stack[0]),
      };
  return {
    pieces: [piece],
    steps(changes, upTo, bare) {
      const changed = changes.get(piece.key);
      const steps = (changed && stepsFor(changed, link)) ?? [link];
      if (upTo !== piece) return [...steps, ...narrowing];
      // The frame's own element.
      if (link.method === 'frameLocator') return steps.map((step) => ({ ...step, method: 'locator' }));
      return bare ? steps : [...steps, ...narrowing.filter(({ method }) => method !== 'contentFrame')];
    },
  };
}

/** `isCall` is false for a selector that was passed to an action as a string. */
export function pathOf(links: Link[], files: SourceFiles, isCall: boolean): Path {
  const groups: [Link, ...Link[]][] = [];
  for (const link of links) {
    const last = groups.at(-1);
    if (last && last[0].method !== 'entry' && !selectorOfLink(link)) last.push(link);
    else groups.push([link]);
  }
  const parts = groups.map((group) =>
    group[0].method === 'entry'
      ? ofEntry(group[0].args as [Address, string | undefined], files)
      : ofLinks(group, files, isCall),
  );
  return {
    pieces: parts.flatMap(({ pieces }) => pieces),
    steps(changes, upTo, bare) {
      const end = upTo ? parts.findIndex(({ pieces }) => pieces.includes(upTo)) + 1 : parts.length;
      return parts.slice(0, end).flatMap((part) => part.steps(changes, upTo, bare));
    },
  };
}
