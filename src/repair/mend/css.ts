import parser from 'postcss-selector-parser';
import type { Lineage } from '../../element/fingerprint';

const MOST_MARKS = 3;
const MOST_ANCESTOR_MARKS = 5;

/** `tr.odd[data-x]`, with the combinator before it. */
export interface Compound {
  combinator: string;
  tag?: string;
  /** Ids and classes. */
  marks: string[];
  /** Attributes and pseudo-classes. */
  rest: string[];
}

/** The branches of a selector list. None if it is not CSS. */
export function parseCss(css: string): Compound[][] {
  try {
    return parser()
      .astSync(css)
      .nodes.map(({ nodes }) => {
        const compounds: Compound[] = [{ combinator: '', marks: [], rest: [] }];
        for (const node of nodes) {
          const last = compounds.at(-1) as Compound;
          const text = node.toString().trim();
          if (node.type === 'combinator') compounds.push({ combinator: text, marks: [], rest: [] });
          else if (node.type === 'tag') last.tag = text;
          else (node.type === 'id' || node.type === 'class' ? last.marks : last.rest).push(text);
        }
        return compounds;
      });
  } catch {
    return [];
  }
}

export function cssOf(compounds: Compound[]): string {
  return compounds
    .map(
      ({ combinator, tag = '', marks, rest }, index) =>
        (index && combinator ? `${combinator} ` : '') + tag + marks.join('') + rest.join(''),
    )
    .join(' ');
}

/** The compound without what the element no longer has. */
function fitted(compound: Compound, { tag, marks }: Lineage[number]): Compound {
  const kept = compound.marks.filter((mark) => marks.includes(mark));
  const needsTag = !kept.length && (compound.tag !== undefined || !compound.rest.length);
  return { ...compound, marks: kept, tag: compound.tag === tag || needsTag ? tag : undefined };
}

/** Those of the ancestor compounds that still hold, each fitted to its ancestor. */
function fittedAncestors(compounds: Compound[], lineage: Lineage): { kept: Compound[]; subjectCombinator: string } {
  const kept: Compound[] = [];
  const combinators: string[] = [];
  let at = 0;
  let toChild = compounds.at(-1)?.combinator ?? '';
  for (const compound of compounds.slice(0, -1).reverse()) {
    const above = (fits: (ancestor: Lineage[number]) => boolean): number =>
      lineage.findIndex((ancestor, index) => index > at && fits(ancestor));
    const byMark = above(({ marks }) => compound.marks.some((mark) => marks.includes(mark)));
    const index = /[+~]/.test(toChild)
      ? -1
      : byMark >= 0
        ? byMark
        : above(({ tag }) => tag === compound.tag && !/^(div|span|p)$/.test(tag));
    if (index >= 0) {
      combinators.unshift(toChild === '>' && index === at + 1 ? '>' : '');
      kept.unshift(fitted(compound, lineage[index] as Lineage[number]));
      at = index;
    }
    toChild = index >= 0 ? compound.combinator : '';
  }
  return {
    kept: kept.map((compound, index) => ({ ...compound, combinator: combinators[index - 1] ?? '' })),
    subjectCombinator: combinators.at(-1) ?? '',
  };
}

function mendBranch(compounds: Compound[], lineage: Lineage): Compound[][] {
  const [self, parent] = lineage;
  const old = compounds.at(-1);
  if (!self || !old) return [];
  const { kept, subjectCombinator } = fittedAncestors(compounds, lineage);
  const bare = { ...fitted(old, self), combinator: subjectCombinator };
  const lost = old.marks.find((mark) => !self.marks.includes(mark));
  // An id for an id, and a class for a class.
  const others = self.marks
    .filter((mark) => !bare.marks.includes(mark))
    .sort((a, b) => Number(b[0] === lost?.[0]) - Number(a[0] === lost?.[0]));
  const marked = others
    .slice(0, MOST_MARKS)
    .map((mark) => ({ ...bare, tag: old.tag === self.tag ? self.tag : undefined, marks: [...bare.marks, mark] }));
  const subjects = lost && !bare.marks.length ? [...marked, bare] : [bare, ...marked];
  const step = (parts: Partial<Compound>): Compound => ({ combinator: '', marks: [], rest: [], ...parts });
  const scopes = lineage
    .slice(1)
    .flatMap(({ marks }) => marks.slice(0, 2))
    .slice(0, MOST_ANCESTOR_MARKS);
  const loose = { ...bare, combinator: '' };
  return [
    ...subjects.map((subject) => [...kept, subject]),
    ...(parent && /^t(body|head|foot)$/.test(parent.tag) ? [[...kept, step({ tag: parent.tag }), loose]] : []),
    ...(kept.length < compounds.length - 1 ? scopes.map((mark) => [step({ marks: [mark] }), ...kept, loose]) : []),
    ...(old.rest.length
      ? subjects.map((subject) => [
          ...kept,
          { ...subject, rest: subject.rest.filter((part) => /^:(has-text|text|visible)/.test(part)) },
        ])
      : []),
  ];
}

/** Small changes to a CSS selector that may make it find the element again, smallest first. */
export function mendCss(css: string, lineage: Lineage): string[] {
  const branches = parseCss(css);
  const isTelling = (compounds: Compound[]): boolean => compounds.some(({ marks, rest }) => marks.length + rest.length);
  const mended = branches.flatMap((branch) =>
    mendBranch(branch, lineage).filter((compounds) => isTelling(compounds) || !isTelling(branch)),
  );
  return [...new Set(mended.map(cssOf))].filter((candidate) => candidate && candidate !== css);
}
