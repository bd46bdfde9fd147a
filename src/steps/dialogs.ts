import type { Dialog } from '@playwright/test';
import { eventually } from './eventually';
import { pageStep, type Action, type Session, type WaitOptions } from './step';
import { normalised } from './whitespace';

export interface DialogOptions extends WaitOptions {
  /** Text that the dialog must contain. */
  message?: string;
}

/** When these steps nest, the innermost takes the first dialog and leaves the next to the one around it. */
const taken = new WeakSet<Dialog>();

export const dialogs = {
  /** `answer` is typed into a prompt. */
  acceptDialog: pageStep((session, action: Action, options: DialogOptions & { answer?: string } = {}) =>
    handleDialog(session, action, options, (dialog) => dialog.accept(options.answer ?? dialog.defaultValue())),
  ),

  dismissDialog: pageStep((session, action: Action, options: DialogOptions = {}) =>
    handleDialog(session, action, options, (dialog) => dialog.dismiss()),
  ),
};

async function handleDialog(
  session: Session,
  action: Action,
  options: DialogOptions,
  respond: (dialog: Dialog) => Promise<void>,
): Promise<void> {
  const { page } = session;
  const { message = '' } = options;
  let outcome: Promise<Error | void> | undefined;

  const answer = async (dialog: Dialog): Promise<void> => {
    if (normalised(dialog.message()).includes(normalised(message))) return respond(dialog);
    // Never agree to a question that the test did not expect.
    await dialog.dismiss();
    throw new Error(
      `The dialog has other text, so it was dismissed.\nExpected to contain: ${JSON.stringify(message)}\nActual: ${JSON.stringify(dialog.message())}`,
    );
  };
  const onDialog = (dialog: Dialog): void => {
    if (taken.has(dialog)) return;
    taken.add(dialog);
    page.off('dialog', onDialog);
    outcome = answer(dialog).catch((error: Error) => error);
  };

  page.prependListener('dialog', onDialog);
  try {
    await action();
    await eventually(() => (outcome ? undefined : 'The action opened no dialog.'), session.limit(options));
  } finally {
    page.off('dialog', onDialog);
  }
  const failure = await outcome;
  if (failure) throw failure;
}
