import { AchillesError } from '../project/errors';
import { elementStep, pageStep, type Step, type StepOptions } from './step';

const KEYSTROKE_DELAY = 100;

export type DropdownChoice = { label: string } | { type?: 'value'; value: string } | { type?: 'index'; index: number };

function plain(
  action: 'click' | 'dblclick' | 'hover' | 'check' | 'uncheck' | 'clear',
): Step<[elementName: string, pageName: string, options?: StepOptions], void> {
  return elementStep((target, options?: StepOptions) => target.locator(options)[action](target.limit(options)));
}

export const input = {
  click: plain('click'),
  doubleClick: plain('dblclick'),
  hover: plain('hover'),
  check: plain('check'),
  uncheck: plain('uncheck'),
  clearInput: plain('clear'),

  fill: elementStep((target, text: string, options?: StepOptions) =>
    target.locator(options).fill(text, target.limit(options)),
  ),

  typeSequentially: elementStep((target, text: string, delay: number = KEYSTROKE_DELAY, options?: StepOptions) =>
    target.locator(options).pressSequentially(text, { delay, ...target.limit(options) }),
  ),

  press: elementStep((target, key: string, options?: StepOptions) =>
    target.locator(options).press(key, target.limit(options)),
  ),

  /** Presses a key in whatever has the focus. */
  pressKey: pageStep((session, key: string) => session.page.keyboard.press(key)),

  /** Returns the value of the option that it chose. */
  selectDropdown: elementStep(async (target, choice: DropdownChoice, options?: StepOptions): Promise<string> => {
    const [value = ''] = await target.locator(options).selectOption(optionOf(choice), target.limit(options));
    return value;
  }),
};

function optionOf(choice: Record<string, unknown> = {}): { label?: string; value?: string; index?: number } {
  const key = ['label', 'value', 'index'].find((by) => choice[by] !== undefined && (choice.type ?? by) === by);
  if (key) return { [key]: choice[key] };
  throw new AchillesError(
    'BAD_ARGUMENT',
    'selectDropdown was not told which option to choose, and never picks one at random.',
    'Pass { label }, { value } or { index }.',
  );
}
