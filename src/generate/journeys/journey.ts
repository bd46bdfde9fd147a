import { plural } from 'pluralize';
import { routeOf } from '../../element/route';
import type { AppMap, Move, Screen } from '../../explore/app-map';
import { pathTo } from '../../explore/app-map';
import { soundsLikeCreating } from '../../guard/meaning';
import type { Plan, Step } from '../../plan/plan';
import { groupBy } from '../../project/group-by';

/** One pattern of what users do. It picks its journeys from the map, and writes a plan for each. */
export type Journey = (map: AppMap) => Plan[];

export function vital(checks: Step[]): Step[] {
  return checks.map((check) => ({ ...check, vital: true }));
}

/** The page that a dialog or tab lies on. */
export function pageOf(screen: Screen): Screen {
  return screen.kind === 'page' || !screen.parent ? screen : pageOf(screen.parent);
}

/** The section of the app that a screen belongs to: the list above a record or a form, else its own page. */
export function areaOf(screen: Screen, { screens }: AppMap): string {
  const page = pageOf(screen);
  const isForm = soundsLikeCreating(page.title, routeOf(page.view.url).split('/').findLast(Boolean));
  if (!page.record && !isForm) return page.title;
  const path = (at: Screen): string => routeOf(at.view.url).replace(/\/?$/, '/');
  const above = screens.filter(
    (at) => at.kind === 'page' && !at.record && path(at) !== path(page) && path(page).startsWith(path(at)),
  );
  const [nearest] = above.sort((a, b) => path(b).length - path(a).length);
  return nearest && nearest !== screens[0] ? nearest.title : page.record ? plural(page.record) : page.title;
}

/** What must be gone afterwards is first seen to be there. Otherwise a page that is still loading would pass. */
export function acting(steps: Step[], checks: Step[]): Step[] {
  const vanishing = checks.filter(({ action, target }) => action === 'verifyAbsence' && target?.name !== 'dialog');
  return [...vanishing.map((check) => ({ ...check, action: 'verifyPresence', vital: true })), ...steps, ...checks];
}

export function planOf(move: Move, map: AppMap, title: string, checks: Step[]): Plan {
  return {
    title,
    area: areaOf(move.from.screen, map),
    data: {},
    steps: [...pathTo(move.from), ...acting(move.steps, checks)],
  };
}

/** At most `count` of the moves with each key. More of a kind make a suite slower, not better. */
export function atMost(count: number, moves: Move[], keyOf: (move: Move) => unknown): Move[] {
  return [...groupBy(moves, keyOf).values()].flatMap((alike) => alike.slice(0, count));
}

/** A node of a JSON viewer is data that can be folded, and no control of the app. */
export function isCode(label: string): boolean {
  return /^"|[{[]$/.test(label);
}

export function withArticle(noun: string): string {
  return `${/^([aeio]|u(?![sn][aeiou]|rl))/i.test(noun) ? 'an' : 'a'} ${noun}`;
}
