import { isStateClass } from '../../element/generated';

import { camelCase, labelOf } from '../../element/names';
import { routeOf } from '../../element/route';
import type { PageElement, View } from '../../element/view';
import { vocabulary } from '../../element/words';
import { soundsDestructive } from '../../guard/meaning';
import type { Step } from '../../plan/plan';
import { aimAt, mustAimAt, NAME, targetFor, wordsIn } from '../aim';
import type { Toggle } from '../app-map';
import { checkState, checkUrl } from '../change';
import { controlsIn, keyOf } from '../controls';
import { unlessDeclined } from '../declined';
import { partsOf } from '../lists';
import { ownRow } from './home';
import { standAtHome, type Subject } from './reach';

const MOST_FILTERS = 4;
const soundsLikeToggle = vocabulary('done, complete, finish, star, favorite, favourite, pin, flag, like, toggle');
const soundsLikeStateFilter = vocabulary(
  'active, completed, done, open, closed, pending, finished, starred, favorites, pinned, remaining, incomplete',
);

function toggles(control: PageElement): boolean {
  if (!control.row || /select/i.test(`${control.name} ${control.hint}`) || control.opensMenu) return false;
  return (
    control.states.checked === 'false' ||
    control.states.pressed === 'false' ||
    (!control.href && soundsLikeToggle(control.name))
  );
}

/** Counters such as "2 items left". Only where the data lives in this browser can no other test move them. */
async function checkCounter(subject: Subject, before: View): Promise<Step[]> {
  const { visitor, home } = subject;
  const outline = (text: string): string => text.replace(/\d+/g, '0').replace(/s\b/g, '');
  const counts = ({ text, row, kind }: PageElement): boolean =>
    kind === 'text' && !row && /\d/.test(text) && !/\d:\d/.test(text);
  const earlier = before.elements.filter(counts);
  const counter = visitor.view.elements
    .filter(counts)
    .find(({ text }) => earlier.some((old) => old.text !== text && outline(old.text) === outline(text)));
  if (!counter || visitor.wrote) return [];
  const name = (selector: Parameters<typeof wordsIn>[0]): string => camelCase(wordsIn(selector)) || 'counter';
  const target = await targetFor(visitor, [counter.ref], { page: home.screen.page, name }, { purpose: 'read' });
  return target ? [{ action: 'verifyText', target, args: [counter.text] }] : [];
}

async function tryFilters(subject: Subject, toggling: Step[]): Promise<Toggle['filters']> {
  const { visitor, home } = subject;
  const isFilter = (at: PageElement): boolean =>
    !at.field &&
    !at.disabled &&
    !soundsDestructive(at.name) &&
    soundsLikeStateFilter(at.name) &&
    !at.inData &&
    (!at.href || routeOf(at.href).split('#')[0] === routeOf(visitor.view.url).split('#')[0]);
  const filters: Toggle['filters'] = [];
  for (const key of controlsIn(visitor.view).filter(isFilter).map(keyOf).slice(0, MOST_FILTERS)) {
    await subject.goHome();
    if (!visitor.wrote) await visitor.follow(toggling);
    const before = visitor.view;
    const control = controlsIn(before).find((at) => keyOf(at) === key);
    const aim = control && (await aimAt(visitor, control, home.screen));
    const outcome = aim && (await unlessDeclined(visitor.perform({ action: 'click', ...aim })));
    if (!control || !outcome) continue;
    const hides = !ownRow(visitor);
    const now = visitor.view.elements.find((at) => keyOf(at) === key);
    const chosen = [...checkUrl(before, visitor.view), ...(now ? checkState(control, now, aim) : [])];
    filters.push({
      label: labelOf(control),
      hides,
      steps: [outcome.step],
      checks: [...chosen, { action: hides ? 'verifyAbsence' : 'verifyPresence', ...home.holder }],
    });
  }
  return filters.some(({ hides }) => hides) ? filters : [];
}

/** Ticks the checkbox or switch in the record's row, if it has one that does more than select the row. */
export async function tryToggle(subject: Subject): Promise<Toggle[]> {
  const { visitor, home } = subject;
  const at = await standAtHome(subject, toggles);
  const control = at.controls.find(toggles);
  const before = visitor.view;
  const rowBefore = ownRow(visitor)?.row;
  if (!control || !rowBefore) return [];
  const aim = await mustAimAt(visitor, control, home.screen);
  const outcome = await visitor.perform({ action: 'click', ...aim, intent: 'own' });
  const { view } = visitor;
  const row = ownRow(visitor)?.row;
  if (!row || (visitor.wrote && !outcome.wrote)) return [];

  const now = partsOf(view, row).find(({ group }) => group.replace(/^\d+/, '') === control.group.replace(/^\d+/, ''));
  const gained = row.classes.find((name) => isStateClass(name) && !rowBefore.classes.includes(name));
  const checks: Step[] = [
    ...(now ? checkState(control, now, aim) : []),
    ...(gained ? [{ action: 'verifyClass', target: home.holder.target, row: NAME, args: [gained] }] : []),
    ...(await checkCounter(subject, before)),
  ];
  const steps = [...at.trail, outcome.step];
  return checks.length
    ? [{ label: gained ?? labelOf(control), steps, checks, filters: await tryFilters(subject, steps) }]
    : [];
}
