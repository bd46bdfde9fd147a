import { expect, type Locator } from '@playwright/test';
import { choose } from './choose';
import { elementStep, type StepOptions, type WaitOptions } from './step';

const STATES = {
  enabled: (locator, limit) => expect(locator).toBeEnabled(limit),
  disabled: (locator, limit) => expect(locator).toBeDisabled(limit),
  editable: (locator, limit) => expect(locator).toBeEditable(limit),
  checked: (locator, limit) => expect(locator).toBeChecked(limit),
  unchecked: (locator, limit) => expect(locator).toBeChecked({ ...limit, checked: false }),
  focused: (locator, limit) => expect(locator).toBeFocused(limit),
  visible: (locator, limit) => expect(locator).toBeVisible(limit),
  hidden: (locator, limit) => expect(locator).toBeHidden(limit),
  attached: (locator, limit) => expect(locator).toBeAttached(limit),
  inViewport: (locator, limit) => expect(locator).toBeInViewport(limit),
  invalid: async (locator, limit) => {
    await expect(locator, 'the browser refuses the value').toHaveJSProperty('validity.valid', false, limit);
    await expect(locator, 'the browser validates the field').toHaveJSProperty('willValidate', true, limit);
  },
} satisfies Record<string, (locator: Locator, limit: WaitOptions) => Promise<void>>;

export type ElementState = keyof typeof STATES;

export const verifyingElements = {
  /** The element is visible. Of a list with no `row`, at least one match is. */
  verifyPresence: elementStep((target, options?: StepOptions) => {
    const locator = target.locator(options);
    const shown = target.isWholeList(options) ? locator.filter({ visible: true }).first() : locator;
    return expect(shown).toBeVisible(target.limit(options));
  }),

  /** No match is visible. */
  verifyAbsence: elementStep((target, options?: StepOptions) =>
    expect(target.locator(options).filter({ visible: true })).toHaveCount(0, target.limit(options)),
  ),

  /** The element has exactly this text or, with none given, any text. */
  verifyText: elementStep(
    (target, expected?: string | RegExp, verifyOptions?: StepOptions & { notEmpty?: boolean }, more?: StepOptions) => {
      // A `row` in the fourth place is an easy slip, and ignoring it would check another element.
      const options = { ...verifyOptions, ...more };
      return expect(target.locator(options)).toHaveText(expected ?? /\S/, target.limit(options));
    },
  ),

  /** The element contains the text. Of a list with no `row`, some match does. */
  verifyTextContains: elementStep((target, text: string | RegExp, options?: StepOptions) =>
    expect(target.locator(options)).toContainText(target.isWholeList(options) ? [text] : text, target.limit(options)),
  ),

  verifyInputValue: elementStep((target, value: string | RegExp, options?: StepOptions) =>
    expect(target.locator(options)).toHaveValue(value, target.limit(options)),
  ),

  verifyAttribute: elementStep((target, name: string, value: string | RegExp, options?: StepOptions) =>
    expect(target.locator(options)).toHaveAttribute(name, value, target.limit(options)),
  ),

  /** The element has this class among its classes or, with `negated`, does not. */
  verifyClass: elementStep((target, className: string, options?: StepOptions & { negated?: boolean }) => {
    const element = expect(target.locator(options));
    return (options?.negated ? element.not : element).toContainClass(className, target.limit(options));
  }),

  verifyState: elementStep((target, state: ElementState, timeoutOrOptions?: number | StepOptions) => {
    const options = typeof timeoutOrOptions === 'number' ? { timeout: timeoutOrOptions } : timeoutOrOptions;
    return choose('state', state, STATES)(target.locator(options), target.limit(options));
  }),
};
