import { rowOf } from '../../element/look';
import type { PageElement, View } from '../../element/view';
import { vocabulary } from '../../element/words';
import { soundsLikeDeleting } from '../../guard/meaning';
import { layersOf, type Step } from '../../plan/plan';
import { aimAt, mustAimAt, NAME } from '../aim';
import type { RecordKind } from '../app-map';
import { checkSomeRow } from '../change';
import { controlsIn } from '../controls';
import { unlessDeclined } from '../declined';
import { closerIn } from '../press';
import { checkEmptyState, checkMessages, newTexts } from '../text-checks';
import { ownRow } from './home';
import { actOn, reach, standAtHome, type Standing, type Subject } from './reach';

const soundsLikeAgreeing = vocabulary('yes, confirm, ok, sure, proceed');
const soundsLikeEverything = vocabulary('all, everything');
const soundsLikeRefusing = vocabulary('no, cancel, keep, back');

function deletes(control: PageElement): boolean {
  return (
    control.kind === 'control' && (soundsLikeDeleting(control.name, control.hint) || /^[×✕✖🗑]/u.test(control.name))
  );
}

/** The explorer deletes the record that it has renamed, and a test the one that it has just created. */
function asIfUnedited(check: Step): Step {
  const args = check.args?.map((text) =>
    Array.isArray(text) ? text.map((piece) => (typeof piece === 'string' ? piece : { ref: 'name' })) : text,
  );
  return { ...check, args };
}

/** The steps that answer "are you sure?" with no. */
async function declining(subject: Subject, at: Standing): Promise<Step[] | undefined> {
  const { visitor } = subject;
  const closer =
    at.controls.find(({ name }) => soundsLikeRefusing(name)) ??
    (visitor.view.dialogs.length ? closerIn(visitor.view) : undefined);
  const aim = closer && (await aimAt(visitor, closer, at.screen));
  return aim && [...at.trail, { action: 'click', ...aim }];
}

async function removeFrom(subject: Subject, at: Standing, homeView: View): Promise<RecordKind['remove']> {
  const { visitor, home, screens } = subject;
  const control = at.controls.find(deletes);
  if (!control) return undefined;
  let done = await actOn(subject, at, control, 'click', 'delete', true);
  const native = layersOf(done.outcome.step).find(({ action }) => action === 'acceptDialog');
  let cancel = native && [...at.trail, { ...native, action: 'dismissDialog' }];

  const agree = done.controls
    .filter((other) => other.kind === 'control' && !soundsLikeRefusing(other.name) && other.ref !== control.ref)
    .find((other) => soundsLikeAgreeing(other.name) || deletes(other));
  const proof = visitor.view.dialogs.length
    ? visitor.view.elements.find(({ field, dialog }) => dialog && field?.type === 'text' && !field.value)
    : undefined;
  if (!done.outcome.wrote && (agree ?? proof)) {
    cancel = await declining(subject, done);
    if (proof)
      done.trail.push(
        (await visitor.perform({ action: 'fill', ...(await mustAimAt(visitor, proof, done.screen)), args: [NAME] }))
          .step,
      );
    const button = agree ?? visitor.view.elements.find((other) => other.dialog && deletes(other));
    if (button) done = await actOn(subject, done, button, 'click', '', true);
  }
  const landed = screens.find(visitor.view) ?? home.screen;
  const checks = done.outcome.sessionMessage
    ? []
    : (await checkMessages(visitor, done.before, landed)).map(asIfUnedited);
  if (!home.list)
    return done.outcome.wrote && !done.outcome.rejected ? { steps: done.trail, checks, loaded: [], cancel } : undefined;
  if (visitor.wrote) await subject.goHome();
  if (ownRow(visitor)) {
    subject.deleteFailed ||= done.outcome.wrote && !done.outcome.rejected;
    return undefined;
  }
  const someRow = await checkSomeRow(visitor, home.screen, home.list);
  const loaded = someRow.length
    ? someRow
    : await checkEmptyState(visitor, newTexts(homeView, visitor.view), home.screen);
  return { steps: done.trail, checks, loaded, cancel };
}

/** Some lists delete only what is ticked. The guard lets that through only if it names this record alone. */
async function removeBySelecting(subject: Subject): Promise<RecordKind['remove']> {
  const { visitor } = subject;
  const selects = ({ states, row }: PageElement): boolean => !!row && states.checked === 'false';
  const at = await standAtHome(subject, selects);
  const homeView = visitor.view;
  const box = at.controls.find(selects);
  if (!box || !visitor.wrote) return undefined;
  const { step } = await visitor.perform({ action: 'click', ...(await mustAimAt(visitor, box, at.screen)) });
  const controls = controlsIn(visitor.view).filter(
    (control) => deletes(control) && !control.disabled && !control.covered && !soundsLikeEverything(control.name),
  );
  const button = controls.filter((control) => rowOf(visitor.view, control)?.list.signature !== subject.home.list);
  return removeFrom(subject, { ...at, trail: [...at.trail, step], controls: button }, homeView);
}

/** Finds how the record is deleted, with its confirmation if there is one, and deletes it. */
export async function tryRemove(subject: Subject): Promise<RecordKind['remove']> {
  let homeView: View | undefined;
  const direct = await reach(subject, {
    named: deletes,
    attempt: (at) => removeFrom(subject, at, (homeView ??= subject.visitor.view)),
  });
  return direct ?? unlessDeclined(removeBySelecting(subject));
}
