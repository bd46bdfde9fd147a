import { unescape } from 'node:querystring';
import { isPlural, singular } from 'pluralize';
import { headline } from '../element/look';
import { labelOf, pascalCase } from '../element/names';
import { ANY_ID, routeOf, urlPattern } from '../element/route';
import { stablePart } from '../element/stable-text';
import type { View } from '../element/view';
import { wordsOf } from '../element/words';
import type { Screen } from './app-map';
import type { Arrival } from './screens';

const MOST_TITLE_WORDS = 4;
const SAYS_NOTHING = /^(view|show|edit|change|update|details?|web|app|page|p|v)$/;

/** A route without its last part, and without the scope of a name such as `@scope/name`. */
export function folderOf(route: string): string {
  return route.replace(/(\/@[^/]+)?\/[^/]+\/?$/, '');
}

function routeWords(route: string): string[] {
  const segments = route
    .split(/[/#!]/)
    .filter((segment) => /\p{L}/u.test(segment) && segment !== ANY_ID && !segment.startsWith('index.'));
  return segments.map((segment) => wordsOf(unescape(segment).replace(/\.\w{3,4}$/, '')).join(' '));
}

function sentenceCase(text: string): string {
  const plain = text.length > 4 && text === text.toUpperCase() ? text.toLowerCase() : text;
  return plain.replace(/^./u, (first) => first.toUpperCase());
}

const short = (text = ''): string => (wordsOf(text).length <= MOST_TITLE_WORDS ? text : '');
const holds = (text: string, part: string): boolean => part !== '' && text.toLowerCase().includes(part.toLowerCase());

/** What kind of record the screen shows one of, if it does: its URL has an id, or its heading is that of a row. */
function recordOf(view: View, heading: string, label: string, { parent, row }: Arrival): string | undefined {
  const route = routeOf(view.url);
  const section = !label.includes(' ') && isPlural(label);
  const bySlug =
    !!row && holds(row.text, heading) && !section && (routeWords(route).length > 1 || view.url.includes('?'));
  if (!urlPattern(view.url).includes(ANY_ID) && !bySlug) return undefined;
  const inHeading = /^(?:show|edit|change|view|update) (\p{L}+(?: \p{L}+)?)$/iu.exec(heading)?.[1];
  if (inHeading && !holds(row?.text ?? '', inHeading)) return inHeading.toLowerCase();
  const before = route.includes(ANY_ID)
    ? route.slice(0, route.lastIndexOf(ANY_ID))
    : view.url.includes('?')
      ? route
      : folderOf(route);
  const inRoute = routeWords(before).findLast((word) => !SAYS_NOTHING.test(word));
  // The title spells it as users do: "flat page" for `flatpage`.
  const listed = parent && singular(parent.title).toLowerCase();
  const spelled = listed?.replaceAll(' ', '') === singular(inRoute ?? '') ? listed : inRoute;
  return (
    singular(parent?.record?.replaceAll(' ', '') === spelled ? (parent?.record ?? '') : (spelled ?? '')) ||
    (row?.noun ?? parent?.record ?? 'record')
  );
}

/** Names to choose from, best first. */
function titlesFor(
  view: View,
  kind: Screen['kind'],
  heading: string,
  label: string,
  record: string | undefined,
  { parent, row, title }: Arrival,
): string[] {
  const route = routeOf(view.url);
  const isData = !!row && holds(row.text, heading);
  if (kind === 'tab') return [label];
  if (kind === 'dialog')
    return [
      isData ? '' : short(heading),
      row && holds(row.text, label) && isData ? `${row.noun ?? ''} details` : label,
      heading,
    ];
  if (record) {
    const saysWhat = wordsOf(heading).every((word) => SAYS_NOTHING.test(word) || holds(record, word));
    return [
      saysWhat ? short(heading) : '',
      [record, ...routeWords(route.split(ANY_ID)[1] ?? '')].join(' '),
      `${short(label)} ${record}`,
      '',
    ];
  }
  const inTitle = short(stablePart(view.title.split(/\s[|·–—-]\s/)[0] ?? ''));
  const ownTitle = parent && holds(parent.view.title, inTitle) ? '' : inTitle;
  const bestHeading = parent || headline(view)?.level === 1 || headline(view)?.region === 'banner' ? heading : '';
  // A heading such as "Select a user to change" says less than the link that led to it.
  const saysLess = wordsOf(heading).length > 3 && holds(heading, singular(label));
  // So does the heading of a minor section, where the link and the URL agree on a name.
  const isMinor = (headline(view)?.level ?? 0) > 2 && wordsOf(label).join(' ') === routeWords(route).at(-1);
  const byLabel = saysLess || isMinor ? label : '';
  const verbOnly = /^(create|add|new)$/i.exec(heading || label)?.[0];
  if (verbOnly)
    return [
      `${verbOnly} ${singular(routeWords(route).findLast((word) => !holds(verbOnly, word)) ?? parent?.title ?? '')}`,
    ];
  return [
    byLabel,
    wordsOf(heading).length > 3 ? (title ?? '') : '',
    short(bestHeading),
    ownTitle,
    /\p{L}/u.test(label) ? short(label) : '',
    routeWords(route).at(-1) ?? '',
    'Home',
  ];
}

/** What users would call a screen, and its page in the repository, which no other screen has. */
export function nameScreen(
  view: View,
  kind: Screen['kind'],
  arrival: Arrival,
  others: Screen[],
): Pick<Screen, 'title' | 'page' | 'record'> {
  const { parent, control } = arrival;
  const label = control ? labelOf(control) : '';
  const shown = stablePart(headline(view)?.text ?? view.dialogs.at(-1)?.name ?? '');
  const heading = parent && shown === stablePart(headline(parent.view)?.text ?? '') ? '' : shown;
  const record = kind === 'page' ? recordOf(view, heading, label, arrival) : parent?.record;
  const titles = [...titlesFor(view, kind, heading, label, record, arrival), 'Details'].filter((title) =>
    pascalCase(title),
  );
  const [best = ''] = titles;
  const qualifiers = [...routeWords(routeOf(view.url)).reverse(), parent?.title ?? ''].filter(
    (word) => word && !holds(best, singular(word)),
  );
  const names = [best, ...titles.slice(1, -2), ...qualifiers.map((word) => `${word} ${best.toLowerCase()}`)];
  for (let attempt = 0; ; attempt++) {
    const title = sentenceCase((names[attempt] ?? `${best} ${attempt - names.length + 2}`).trim());
    const page = pascalCase(title).replace(new RegExp(`(?<=.)${pascalCase(kind)}$`), '') + pascalCase(kind);
    if (!others.some((screen) => screen.page === page)) return { title, page, record };
  }
}
