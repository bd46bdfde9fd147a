import RandExp from 'randexp';
import { camelCase, labelOf } from '../../element/names';
import { isStable } from '../../element/stable-text';
import type { Field, PageElement } from '../../element/view';
import { vocabulary, wordsOf } from '../../element/words';
import type { Argument, Datum, Text } from '../../plan/plan';
import { MARKER, uniqueLike } from '../../project/marker';

/** What to do to one field. */
export interface Entry {
  action: 'fill' | 'selectDropdown' | 'check';
  value?: Argument;
  data?: Record<string, Datum>;
}

const name = { ref: 'name' };
/** The longest `name` there can be, with what an edit adds to it. */
export const NAME_ROOM = 32;
const USUAL_NUMBER = 12;

const EMAIL: Text = [name, '@example.com'];
const LINK: Text = ['https://example.com/', name];
const PATH: Text = ['/', name, '/'];

/** Values by what a label, a hint or an error asks for. Earlier rows win. */
const KINDS: [asksFor: ReturnType<typeof vocabulary>, values: Text[]][] = [
  [vocabulary('email, e mail'), [EMAIL]],
  [vocabulary('slash, slashes, path'), [PATH]],
  [vocabulary('url, website, homepage, link, uri'), [LINK, PATH]],
  [vocabulary('domain, host, hostname'), [[name, '.example.com']]],
  [vocabulary('phone, tel, telephone, mobile'), ['2025550142', '+12025550142', '202-555-0142']],
  [vocabulary('zip, postal, postcode'), ['12345', 'SW1A 1AA']],
  [vocabulary('card number, cc number, credit card'), ['4242424242424242']],
  [vocabulary('cvc, cvv, csc, security code'), ['123']],
  [vocabulary('expiry, expiration, cc exp'), ['12/39', '12/2039']],
  [vocabulary('birth, birthday, dob, born'), ['1990-01-15', '01/15/1990']],
  [vocabulary('date, due, deadline'), ['2039-01-15', '01/15/2039']],
  [vocabulary('time'), ['10:30']],
  [vocabulary('json'), [['{"name": "', name, '"}']]],
  [vocabulary('ip'), ['192.0.2.1']],
];
const soundsNumeric = vocabulary(
  'price, amount, quantity, qty, stock, age, year, count, total, cost, weight, number, integer, numeric, rating',
);
const soundsLikeKey = vocabulary('slug, code, sku, key, handle, username, login, id, identifier');
const soundsLater = vocabulary('end, until, to, due, return, checkout, expires');
const soundsPast = vocabulary('birth, birthday, dob, born, past, future');

function numberAfter(pattern: string, text: string): number | undefined {
  const found = new RegExp(`(?:${pattern})\\s*\\D?(-?\\d[\\d,]*(?:\\.\\d+)?)`, 'i').exec(text)?.[1];
  return found ? Number(found.replaceAll(',', '')) : undefined;
}

/** The bounds that a message states, of a number or of a length. */
function boundsIn(text: string): { least?: number; most?: number } {
  const above = numberAfter('(?<!no |not )(?:greater|more|longer) than|above|over', text);
  const below = numberAfter('(?<!no |not )(?:less|fewer|shorter) than|below|under', text);
  return {
    least:
      numberAfter('between|from|at least|minimum(?: of| is)?|min\\.?|greater than or equal to', text) ??
      (above === undefined ? undefined : above + 1),
    most:
      numberAfter(
        '(?:between|from) \\S+ (?:and|to)|at most|no more than|up to|maximum(?: of| is)?|max\\.?|exceed|less than or equal to',
        text,
      ) ?? (below === undefined ? undefined : below - 1),
  };
}

function numbersFor(field: Field, label: string, told: string): Text[] {
  const stated = boundsIn(told);
  const least = field.min ? Number(field.min) : (stated.least ?? -Infinity);
  const most = field.max ? Number(field.max) : (stated.most ?? Infinity);
  return [/year/i.test(label) ? 2020 : USUAL_NUMBER, 1, 100].map((value) =>
    String(Math.min(Math.max(value, least), most)),
  );
}

function momentsFor({ type, min, max }: Field, label: string, told: string): Text[] {
  const day = soundsPast(label, told) ? '1990-01-15' : soundsLater(label) ? '2039-01-20' : '2039-01-15';
  const formats: Record<string, string> = {
    date: day,
    'datetime-local': `${day}T10:30`,
    month: day.slice(0, 7),
    week: `${day.slice(0, 4)}-W03`,
    time: '10:30',
  };
  const value = formats[type] ?? day;
  return [max && value > max ? max : min && value < min ? min : value];
}

/** An example that a message or placeholder gives: `such as ABC-123`. */
function exampleIn(text: string): string | undefined {
  const [, quoted, bare] =
    /(?:like|such as|e\.g\.,?|example:?|format:?|form)\s*(?:["“'‘]([^"”'’]+)["”'’]|(\S*\d\S*))/i.exec(text) ?? [];
  return quoted ?? bare?.replace(/[.,)]+$/, '');
}

function sampleOf(pattern: string): string | undefined {
  try {
    const sampler = new RandExp(pattern);
    sampler.max = 6;
    sampler.randInt = (from, to) => Math.floor((from + to) / 2);
    return sampler.gen();
  } catch {
    return undefined; // Browsers accept some patterns that the sampler cannot read.
  }
}

function fits(field: Field, value: string): boolean {
  if (value.length > (field.maxLength ?? Infinity) || value.length < (field.minLength ?? 0)) return false;
  try {
    return !field.pattern || new RegExp(`^(?:${field.pattern})$`, 'v').test(value);
  } catch {
    return true; // A browser ignores a pattern that is not valid.
  }
}

function optionsFor({ options = [] }: Field): Entry[] {
  const usable = options.filter(
    ({ value, label }) => value && !MARKER.test(label) && !/^(-+|select|choose|please)/i.test(label),
  );
  const lasting = usable.toSorted((a, b) => Number(isStable(b.label)) - Number(isStable(a.label)));
  return lasting
    .slice(0, 3)
    .map(({ label, value }) => ({ action: 'selectDropdown', value: isStable(label) ? { label } : { value } }));
}

/**
 * What to enter in a field, best first, from its type, label and constraints and from the errors it has shown.
 * `ownName` is the record's marked name, which the `identifies` field gets as it is.
 */
export function entriesFor(element: PageElement, errors: string[], identifies: boolean, ownName: string): Entry[] {
  const { field } = element;
  if (!field || /^(file|range|color)$/.test(field.type)) return [];
  if (field.options) return optionsFor(field);
  if (/^(checkbox|radio)$/.test(field.type)) return [{ action: 'check' }];
  if (field.type === 'password') {
    return [{ action: 'fill', value: [{ ref: 'password' }], data: { password: { unique: 'Pw9!' } } }];
  }
  const fill = (value: Text): Entry => ({ action: 'fill', value });
  const label = `${labelOf(element)} ${field.key} ${field.autocomplete}`;
  const told = errors.toReversed().join(' ');
  if (field.type === 'number') return numbersFor(field, label, `${told} ${field.help}`).map(fill);
  if (/^(date|datetime-local|month|week|time)$/.test(field.type)) return momentsFor(field, label, told).map(fill);

  const long = field.type === 'textarea' || field.type === 'editor';
  const kindsIn = (text: string): Text[] => KINDS.filter(([asksFor]) => asksFor(text)).flatMap(([, values]) => values);
  const word = wordsOf(labelOf(element))
    .slice(0, 2)
    .join(' ')
    .replace(/^./u, (first) => first.toUpperCase());
  const plain: Text[] = identifies || soundsLikeKey(label) || !word ? [[name]] : [[`${word} of `, name], [name]];
  const { least = field.minLength ?? 0, most = Infinity } = /char|letters|long|short/i.test(told) ? boundsIn(told) : {};
  const padded: Text[] =
    least > ownName.length ? [[name, ' sample text'.repeat(Math.ceil((least - ownName.length) / 12))]] : [];
  const texts = [
    ...kindsIn(/^(email|url|tel)$/.test(field.type) ? field.type : ''),
    ...padded,
    ...kindsIn(told),
    ...(!long && /slash|absolute path/i.test(field.help) ? [PATH] : []),
    ...(long ? [] : kindsIn(label)),
    ...(!long && soundsNumeric(label, told) && !soundsLikeKey(label) ? numbersFor(field, label, told) : []),
    ...plain,
  ];
  const spelled = (text: Text): string =>
    typeof text === 'string' ? text : text.map((piece) => (typeof piece === 'string' ? piece : ownName)).join('');
  const fitting = texts.filter((text) => fits(field, spelled(text)) && spelled(text).length <= most).map(fill);

  const examples = [
    exampleIn(told),
    field.pattern && exampleIn(field.help),
    field.pattern && field.placeholder,
    field.pattern && sampleOf(field.pattern),
  ];
  const shortest = 'ABCDEFGH'.slice(0, Math.min(most, field.maxLength ?? Infinity));
  const ref = camelCase(`sample ${word}`);
  const shaped = [...examples, fitting.length ? undefined : shortest].flatMap((example): Entry[] => {
    if (!example || !fits(field, example) || /[@/]/.test(example)) return [];
    const varies = Array.from({ length: 10 }, () => uniqueLike(example)).every((value) => fits(field, value));
    return [...(varies ? [{ ...fill([{ ref }]), data: { [ref]: { like: example } } }] : []), fill(example)];
  });
  return exampleIn(told) ? [...shaped, ...fitting] : [...fitting, ...shaped];
}
