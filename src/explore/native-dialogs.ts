import type { Dialog } from '@playwright/test';
import { stablePart } from '../element/stable-text';
import { layersOf, type Step } from '../plan/plan';

/** Answers `alert`, `confirm` and `prompt`. A question is declined unless the step means to agree. */
export class NativeDialogs {
  private asked: Step[] = [];
  private agree = false;
  private stepAnswers = false;

  /** Returns, as they come, the wrappers with which a spec would answer the dialogs of this step. */
  during(step: Step, agree: boolean): Step[] {
    this.stepAnswers = layersOf(step).some(({ action }) => action.endsWith('Dialog'));
    this.agree = agree;
    this.asked = [];
    return this.asked;
  }

  answer(dialog: Dialog): void {
    const leaving = dialog.type() === 'beforeunload';
    if (this.stepAnswers && !leaving) return;
    const accept = this.agree || leaving || dialog.type() === 'alert';
    const message = stablePart(dialog.message().replace(/\s+/g, ' ')) || undefined;
    if (!leaving) this.asked.push({ action: accept ? 'acceptDialog' : 'dismissDialog', options: { message } });
    // The page may be closed before it hears the answer.
    void (accept ? dialog.accept() : dialog.dismiss()).catch(() => undefined);
  }
}
