import { isChrome, rowOf } from '../../element/look';
import { elementName, labelOf, pascalCase } from '../../element/names';
import type { PageElement, View } from '../../element/view';
import { vocabulary } from '../../element/words';
import { soundsDestructive } from '../../guard/meaning';
import type { Step } from '../../plan/plan';
import { aimAt, mustAimAt, namedPage } from '../aim';
import type { Screen } from '../app-map';
import { controlsIn, keyOf, newControls } from '../controls';
import { unlessDeclined } from '../declined';
import { partsOf } from '../lists';
import type { Screens } from '../screens';
import type { Outcome, Visitor } from '../visitor';
import { ownRow, type Home } from './home';

const DEEPEST = 3;
const MOST_TRIES = 10;

export const soundsLikeEdit = vocabulary(
  'edit, rename, change, modify, update, pencil, pen, bearbeiten, modifier, editar, 編集',
);
const soundsLikeOpener = vocabulary(
  'more, actions, menu, options, view, details, open, show, manage, dots, ellipsis, kebab',
);
const soundsLikeMany = vocabulary('all, everything, selected, completed, account, password');

/** A record that this journey has created. */
export interface Subject {
  visitor: Visitor;
  screens: Screens;
  noun: string;
  home: Home;
  /** The app accepted a deletion, and the record is still there. */
  deleteFailed?: boolean;
  /** Puts the browser where the record shows, with nothing opened. */
  goHome(): Promise<void>;
}

/** Where the search for an action stands. */
export interface Standing {
  /** From the record's home to here. */
  trail: Step[];
  screen: Screen;
  /** The controls here that are about the record and no other. */
  controls: PageElement[];
}

function ownControls(visitor: Visitor, before: View | undefined): PageElement[] {
  const { view } = visitor;
  const own = ownRow(visitor);
  const moved = !before || view.url !== before.url;
  const showsRecord = view.elements.some(
    ({ text, field, inData }) => !inData && visitor.namesOwn(`${text} ${field?.options ? '' : field?.value}`),
  );
  const whole = view.dialogs.length > 0 || (moved && showsRecord && (!!before || !own));
  const candidates = whole
    ? controlsIn(view)
    : [...(own ? partsOf(view, own.row) : []), ...(before && !moved ? newControls(before, view) : [])];
  return [...new Set(candidates)].filter((at) => {
    const within = rowOf(view, at);
    const ofOther =
      at.inData &&
      within &&
      !visitor.namesOwn(within.row.text) &&
      !partsOf(view, within.row).some(({ field }) => visitor.namesOwn(field?.value));
    return (
      (at.kind === 'control' || at.kind === 'field') &&
      !at.disabled &&
      !ofOther &&
      !(whole && isChrome(at) && !at.dialog) &&
      !soundsLikeMany(at.name)
    );
  });
}

/** The screen for the repository's sake. A page of this record alone is nowhere that other journeys could go. */
function screenHere({ visitor: { view }, screens, noun }: Subject, name: string): Screen {
  return (
    screens.find(view, true) ??
    namedPage(`${pascalCase(`${name} ${noun}`)}${view.dialogs.length ? 'Dialog' : 'Page'}`, view)
  );
}

/** Acts on a control of the record. `role` names the screen that it may lead to, such as `edit`. */
export async function actOn(
  subject: Subject,
  at: Standing,
  element: PageElement,
  action: string,
  role: string,
  agree = false,
): Promise<Standing & { outcome: Outcome; before: View }> {
  const { visitor, noun } = subject;
  const before = visitor.view;
  const isName = visitor.namesOwn(element.text);
  const given = isName ? { name: elementName(noun, element.href ? 'link' : 'name') } : {};
  const aim = isName
    ? ((await aimAt(visitor, element, at.screen, given)) ??
      (await aimAt(visitor, element, at.screen, { ...given, purpose: 'read' })) ??
      subject.home.holder)
    : await mustAimAt(visitor, element, at.screen);
  const outcome = await visitor.perform({ action, ...aim, intent: 'own' }, { agree, saves: agree && visitor.wrote });
  const stays = before.url === visitor.view.url && before.dialogs.length === visitor.view.dialogs.length;
  const screen = stays ? at.screen : screenHere(subject, role);
  return { trail: [...at.trail, outcome.step], screen, controls: ownControls(visitor, before), outcome, before };
}

/** The record's home, with the pointer over its row if that shows more controls. */
export async function standAtHome(subject: Subject, wanted: (control: PageElement) => boolean): Promise<Standing> {
  const { visitor, home } = subject;
  await subject.goHome();
  const plain: Standing = { trail: [], screen: home.screen, controls: ownControls(visitor, undefined) };
  if (!home.list || plain.controls.some(wanted)) return plain;
  const hover: Step = { action: 'hover', ...home.holder };
  await visitor.perform(hover);
  const controls = ownControls(visitor, undefined);
  return { ...plain, controls, trail: controls.length > plain.controls.length ? [hover] : [] };
}

export interface Goal<Result> {
  /** Whether a control's name says that it leads straight there. */
  named(control: PageElement): boolean;
  /** Tries to finish from here. */
  attempt(at: Standing): Promise<Result | undefined>;
}

/** Looks for a way to the goal: in the record's row, then behind its menus, links and edit form. */
export async function reach<Result>(subject: Subject, goal: Goal<Result>): Promise<Result | undefined> {
  const { visitor } = subject;
  const isName = ({ text }: PageElement): boolean => visitor.namesOwn(text);
  const rank = (at: PageElement): number => {
    if (at.field || soundsDestructive(at.name, at.hint) || (at.submits && !at.inData)) return 0;
    if (soundsLikeEdit(labelOf(at)) && !isName(at)) return goal.named(at) ? 4 : 1;
    return at.opensMenu || soundsLikeOpener(labelOf(at)) ? 3 : isName(at) ? 2 : 0;
  };
  const queue: string[][] = [[]];
  for (let tries = 0; tries < MOST_TRIES && queue[0]; tries++) {
    const keys = queue.shift() ?? [];
    const result = await unlessDeclined(
      (async (): Promise<Result | undefined> => {
        let at = await standAtHome(subject, (control) => goal.named(control));
        for (const key of keys) {
          const next = at.controls.find((control) => keyOf(control) === key);
          if (!next) return undefined;
          at = await actOn(subject, at, next, 'click', soundsLikeEdit(labelOf(next), next.href) ? 'edit' : '');
        }
        const onward = at.controls
          .filter((control) => rank(control) > 0 && !keys.includes(keyOf(control)))
          .sort((a, b) => rank(b) - rank(a));
        const ways = keys.length < DEEPEST - 1 ? onward.slice(0, 3).map((control) => [...keys, keyOf(control)]) : [];
        queue.push(...ways);
        return goal.attempt(at);
      })(),
    );
    if (result) return result;
  }
  return undefined;
}
