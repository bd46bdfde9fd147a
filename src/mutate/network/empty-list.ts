import { jsonOrNothing } from '../../guard/request';
import { formatOf } from '../../runner/job';
import { Html, textIn } from '../html';
import { listsIn } from './html-lists';
import { changedBody, isInList, shownPath, valuesByPath, type JsonPath } from './json-paths';
import type { NetworkFault, NetworkOperator, Seen } from './operator';

const ADVICE = 'Assert that an expected row is there, or how many there are.';

function emptyingJson(path: JsonPath): NetworkFault['change'] {
  return (body) => changedBody(jsonOrNothing(body), path, (list) => (Array.isArray(list) ? [] : list));
}

function emptyingHtml(name: string): NetworkFault['change'] {
  return (body) => {
    const html = new Html(body);
    const outermost = listsIn(html)
      .filter((list) => list.name === name)
      .flatMap(({ rows }) => rows);
    let removedUpTo = 0;
    for (const { sourceCodeLocation: at } of outermost) {
      if (!at || at.startOffset < removedUpTo) continue;
      html.replace(at, () => '');
      removedUpTo = at.endOffset;
    }
    return html.result;
  };
}

function inJson(body: string, seen: Seen): NetworkFault[] {
  return [...valuesByPath(jsonOrNothing(body))].flatMap(([variant, [list]]) => {
    const path = JSON.parse(variant) as JsonPath;
    if (!Array.isArray(list) || !list.length || isInList(path)) return [];
    const texts = [...valuesByPath(list).values()]
      .flat()
      .filter((value): value is string => typeof value === 'string' && value.length > 2);
    return {
      variant,
      what: `${seen.request} returns an empty list${path.length ? ` of "${shownPath(path)}"` : ''}.`,
      advice: ADVICE,
      odds: texts.some(seen.checked) ? 0.8 : 0.2,
      warrants: !path.length || texts.some(seen.onPage),
      change: emptyingJson(path),
    };
  });
}

function inHtml(body: string, seen: Seen): NetworkFault[] {
  return listsIn(new Html(body))
    .filter(({ rows }) => rows.length)
    .map(({ name, rows }) => {
      const isChecked = rows.map(textIn).some(seen.checked);
      return {
        variant: name,
        what: `${seen.request} shows ${name} with no rows.`,
        advice: ADVICE,
        odds: isChecked ? 0.8 : 0.1,
        warrants: isChecked || (name.startsWith('table') && rows.length > 1),
        change: emptyingHtml(name),
      };
    });
}

export const emptyList: NetworkOperator = {
  name: 'empty-list',
  faults({ kind, response }, seen) {
    const format = kind === 'read' && response.body && formatOf(response);
    return format === 'json'
      ? inJson(response.body ?? '', seen)
      : format === 'html'
        ? inHtml(response.body ?? '', seen)
        : [];
  },
};
