import { isStable } from '../../element/stable-text';
import type { PageElement } from '../../element/view';
import { soundsDestructive, soundsLikeCreating } from '../../guard/meaning';
import type { Step } from '../../plan/plan';
import { mustAimAt } from '../aim';
import type { Screen } from '../app-map';
import type { Visitor } from '../visitor';

/** A select that is built of other elements, or a text field that only offers choices. */
export function isPicker({ field, role }: PageElement): boolean {
  return field?.type === 'picker' || (role === 'combobox' && !field?.options && field?.autocomplete === 'off');
}

/** Opens a picker and chooses its first real option. */
export async function pickFirst(visitor: Visitor, picker: PageElement, screen: Screen): Promise<Step[]> {
  const opening = await visitor.perform({ action: 'click', ...(await mustAimAt(visitor, picker, screen)) });
  const option = visitor.view.elements.find(
    ({ role, name, disabled }) =>
      role === 'option' &&
      !disabled &&
      isStable(name) &&
      !soundsDestructive(name) &&
      !soundsLikeCreating(name) &&
      !/^none$/i.test(name),
  );
  if (option)
    return [
      opening.step,
      (await visitor.perform({ action: 'click', ...(await mustAimAt(visitor, option, screen)) })).step,
    ];
  await visitor.perform({ action: 'pressKey', args: ['Tab'] });
  return [];
}
