import { isIdKey } from '../../element/route';
import { isPassing } from '../../element/steady';
import { jsonOrNothing } from '../../guard/request';
import { formatOf } from '../../runner/job';
import { otherLetters, otherNumbers } from '../garble';
import { childrenOf, Html, textIn, textNodesIn, type HtmlElement } from '../html';
import { listsIn, type HtmlList } from './html-lists';
import { changedBody, shownPath, valuesByPath, type JsonPath } from './json-paths';
import type { NetworkFault, NetworkOperator, Seen } from './operator';

/** Changing these would send the app elsewhere, and not show a wrong value. */
const PLUMBING = /^(_.*|key|slug|url|href|link|src|cursor|etag|version)$|token|csrf|nonce|(Url|_url)$/i;
const SHORTEST_TEXT = 3;
const ODDS = { checked: 0.7, shown: 0.1, hidden: 0.03 };

function other(value: unknown): unknown {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value * 2 + 7;
  return typeof value === 'string' ? otherNumbers(otherLetters(value)) : value;
}

/** How a value may be shown. A whole number may be an amount in cents. */
function spellings(value: unknown): string[] {
  if (typeof value === 'number')
    return [String(value), value.toFixed(2), value.toLocaleString('en'), (value / 100).toFixed(2)];
  return typeof value === 'string' && value.length >= SHORTEST_TEXT ? [value] : [];
}

function rate(texts: string[], seen: Seen): Pick<NetworkFault, 'odds' | 'warrants'> {
  const warrants = texts.some(seen.onPage);
  return { warrants, odds: texts.some(seen.checked) ? ODDS.checked : warrants ? ODDS.shown : ODDS.hidden };
}

function changingJson(path: JsonPath): NetworkFault['change'] {
  return (body, madeUp) =>
    changedBody(jsonOrNothing(body), path, (value) => {
      if (typeof value === 'string' || typeof value === 'number') madeUp.push(String(other(value)));
      return other(value);
    });
}

function inJson(body: string, seen: Seen): NetworkFault[] {
  return [...valuesByPath(jsonOrNothing(body))].flatMap(([variant, values]) => {
    const path = JSON.parse(variant) as JsonPath;
    const key = path.findLast((name) => name !== '[]') ?? '';
    if (
      !path.length ||
      isIdKey(key) ||
      PLUMBING.test(key) ||
      path.some((name) => /^\d+$/.test(name) || isPassing(name))
    )
      return [];
    if (values.every((value) => other(value) === value)) return [];
    // A flag shows as no text. One that differs between the rows of a list is there to be seen.
    const isFlag = values.includes(true) && values.includes(false);
    return {
      variant,
      what: `${seen.request} returns a wrong "${shownPath(path)}".`,
      advice: `Assert the ${key} that the page shows.`,
      ...(isFlag ? { odds: ODDS.shown, warrants: true } : rate(values.flatMap(spellings), seen)),
      wrongValueOf: values.some((value) => typeof value === 'boolean') ? undefined : JSON.stringify(values[0]),
      change: changingJson(path),
    };
  });
}

function cellsOf({ rows }: HtmlList, column: number): HtmlElement[] {
  return rows.flatMap((row) => childrenOf(row)[column] ?? []);
}

function changingColumn(name: string, column: number): NetworkFault['change'] {
  return (body) => {
    const html = new Html(body);
    const cells = listsIn(html).flatMap((list) => (list.name === name ? cellsOf(list, column) : []));
    for (const { sourceCodeLocation } of new Set(cells.flatMap(textNodesIn)))
      html.replace(sourceCodeLocation, (text) =>
        text.replace(/&#?\w+;|[^&]+/g, (part) => (part.startsWith('&') ? part : String(other(part)))),
      );
    return html.result;
  };
}

function inHtml(body: string, seen: Seen): NetworkFault[] {
  return listsIn(new Html(body)).flatMap((table) =>
    table.headings.flatMap((heading, column) => {
      const texts = cellsOf(table, column)
        .map(textIn)
        .filter((text) => other(text) !== text);
      if (!texts.length) return [];
      return {
        variant: `${table.name} ${column}`,
        what: `${seen.request} shows wrong values under "${textIn(heading)}" in ${table.name}.`,
        advice: 'Assert the text of a cell in that column.',
        ...rate(texts, seen),
        wrongValueOf: JSON.stringify(texts[0]),
        change: changingColumn(table.name, column),
      };
    }),
  );
}

export const changedField: NetworkOperator = {
  name: 'changed-field',
  faults({ response }, seen) {
    const format = response.body && formatOf(response);
    return format === 'json'
      ? inJson(response.body ?? '', seen)
      : format === 'html'
        ? inHtml(response.body ?? '', seen)
        : [];
  },
};
