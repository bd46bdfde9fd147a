import type { Lineage } from '../../element/fingerprint';

/** A step's axis and tag, and else a predicate or a string, inside which nothing is a step. */
const PART = /(\/\/?)((?:[\w-]+::)?)([a-z][\w-]*|\*)(?![\w-]*\()|\[(?:"[^"]*"|'[^']*'|[^\]])*\]/gi;
const MOST_STEPS = 6;

interface Step {
  at: number;
  text: string;
  slashes: string;
  axis: string;
  tag: string;
}

function stepsOf(xpath: string): Step[] {
  return [...xpath.matchAll(PART)].flatMap(({ index, 0: text, 1: slashes, 2: axis = '', 3: tag = '' }) =>
    slashes ? { at: index, text, slashes, axis, tag } : [],
  );
}

function written(xpath: string, steps: Step[]): string {
  return steps.reduceRight(
    (text, { at, text: old, slashes, axis, tag }) =>
      text.slice(0, at) + slashes + axis + tag + text.slice(at + old.length),
    xpath,
  );
}

/** Loosens every step, and then tightens each again as far as the path still `works`. Predicates stay, but for an id. */
export async function mendXPath(
  xpath: string,
  lineage: Lineage,
  works: (xpath: string) => Promise<boolean>,
): Promise<string | undefined> {
  const ids = lineage.flatMap(({ marks }) => marks.filter((mark) => mark.startsWith('#')).map((mark) => mark.slice(1)));
  const [, lostId] = [...xpath.matchAll(/@id=["']([^"']*)["']/g)].find(([, id = '']) => !ids.includes(id)) ?? [];
  const tags = [...new Set([...lineage.map(({ tag }) => tag), ...lineage.flatMap(({ near }) => near)])];
  for (const path of [xpath, ...(lostId ? ids.slice(0, 3).map((id) => xpath.replace(lostId, () => id)) : [])]) {
    const original = stepsOf(path);
    let steps = original.map((step) => ({ ...step, tag: '*', slashes: step.axis ? step.slashes : '//' }));
    // With a position in its predicate, a step that takes any tag counts other elements.
    steps = steps.map((step, index) =>
      /^\[\d/.test(path.slice(step.at + step.text.length)) ? { ...step, tag: original[index]?.tag ?? '*' } : step,
    );
    if (!steps.length || steps.length > MOST_STEPS || !(await works(written(path, steps)))) continue;
    for (const [index, old] of original.entries()) {
      const ways = [old.tag, ...tags].flatMap((tag) =>
        [...new Set([old.slashes, steps[index]?.slashes ?? ''])].map((slashes) => ({ ...old, tag, slashes })),
      );
      for (const way of ways) {
        if (!(await works(written(path, steps.with(index, way))))) continue;
        steps = steps.with(index, way);
        break;
      }
    }
    return written(path, steps);
  }
  return undefined;
}
