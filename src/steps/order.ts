import { normalised } from './whitespace';

export type Direction = 'asc' | 'desc';

type Comparison = (a: string, b: string) => number;

/** `1,299.50` and `1.299,50`, with the words or signs around them. */
const NOTATIONS = [
  /^(?<before>\D*)(?<whole>\d{1,3}(?:[, '’]\d{2,3})*[, '’]\d{3}|\d+)(?:\.(?<fraction>\d+))?(?<after>\D*)$/,
  /^(?<before>\D*)(?<whole>\d{1,3}(?:[. '’]\d{3})+|\d+)(?:,(?<fraction>\d+))?(?<after>\D*)$/,
];

export function comparableTexts(texts: string[]): string[] {
  return texts.map(normalised).filter(Boolean);
}

/** Apps differ in how they sort, so any usual order counts. Texts that are all equal show no order. */
export function isOrdered(texts: string[], direction: Direction): boolean {
  const items = comparableTexts(texts);
  if (direction === 'desc') items.reverse();
  const numbers = NOTATIONS.map((notation) => amounts(items, notation)).filter((values) => values.length > 0);
  if (numbers.some((values) => rises(values, (a, b) => a - b))) return true;
  // Prices in the order of their digits are a bug, while "Room 10" may well come before "Room 9".
  const bareNumbers = numbers.length > 0 && !items.some((item) => /\p{L}/u.test(item));
  return !bareNumbers && collations().some((compare) => rises(items, compare));
}

function rises<T>(items: T[], compare: (a: T, b: T) => number): boolean {
  const steps = items.slice(1).map((item, index) => compare(items[index] as T, item));
  return steps.every((step) => step <= 0) && steps.some((step) => step < 0);
}

// Made on demand, because the first collator loads locale data and every test worker imports this file.
function collations(): Comparison[] {
  const byCodePoint: Comparison = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
  return [
    byCodePoint,
    (a, b) => byCodePoint(a.toLowerCase(), b.toLowerCase()),
    new Intl.Collator('en').compare,
    new Intl.Collator('en', { numeric: true }).compare,
  ];
}

/** Empty unless all texts are amounts of one unit: "Pear 1" before "Apple 2" is no sorted list of numbers. */
function amounts(texts: string[], notation: RegExp): number[] {
  const units = new Set<string>();
  const values: number[] = [];
  for (const text of texts) {
    const { before = '', whole, fraction = '0', after = '' } = notation.exec(text)?.groups ?? {};
    if (whole === undefined) return [];
    units.add((before + after).replace(/\P{L}/gu, '').replace(/s$/, ''));
    const sign = /(?<!\p{L})[-−]\p{Sc}?$/u.test(before) ? -1 : 1;
    values.push(sign * Number(`${whole.replace(/\D/g, '')}.${fraction}`));
  }
  return units.size === 1 ? values : [];
}
