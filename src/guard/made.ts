import { isId } from '../element/generated';
import { isPassing } from '../element/steady';
import { PRIMARY_KEY } from './own-records';
import { jsonOrNothing, segmentsOf, type Outgoing } from './request';

const SHORTEST_NAME = 3;
const ANSWERS_KEPT = 12;
const TOKEN_KEY = /token|csrf|nonce|password|signature/i;
/** An answer may wrap the new record once, as `{ "data": { … } }` does, or twice in GraphQL. */
const DEEPEST_ANSWER = 2;

function letters(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function objectsIn(value: unknown, depth = Infinity): Record<string, unknown>[] {
  if (!value || typeof value !== 'object' || depth < 0) return [];
  const inner = Object.values(value).flatMap((item) => objectsIn(item, depth - 1));
  return Array.isArray(value) ? (depth === Infinity ? inner : []) : [value as Record<string, unknown>, ...inner];
}

function idsOf(record: Record<string, unknown>): string[] {
  return Object.entries(record).flatMap(([key, value]) => (PRIMARY_KEY.test(key) ? String(value) : []));
}

/** The records that one run of somebody's own test has created. Unlike ours, they carry no marker. */
export class Made {
  private readonly typed = new Set<string>();
  private readonly names = new Set<string>();
  private readonly ids = new Set<string>();
  private readonly answers: string[] = [];
  any = false;

  noteTyped(text: string): void {
    this.typed.add(text);
  }

  /** Learns what the record is called: by its unique values, or else by the first text that the test entered. */
  noteCreate({ fields }: Outgoing): void {
    const values = fields.filter(([key]) => !TOKEN_KEY.test(key)).map(([, value]) => value);
    const unique = values.filter((value) => value.split(/[^\w-]+/).some(isPassing) && /\p{L}/u.test(value));
    const names = unique.length ? unique : values.filter((value) => this.typed.has(value)).slice(0, 1);
    for (const name of names.map(letters)) if (name.length >= SHORTEST_NAME) this.names.add(name);
    for (const [key, value] of fields) if (PRIMARY_KEY.test(key)) this.ids.add(value);
    this.any = true;
  }

  noteAnswerToCreate(request: Outgoing, location: string, body = ''): void {
    const inRequest = segmentsOf(request.url);
    const leadsTo = URL.canParse(location, request.url.href) ? segmentsOf(new URL(location, request.url)) : [];
    const [outermost = []] = objectsIn(jsonOrNothing(body), DEEPEST_ANSWER)
      .map(idsOf)
      .filter((ids) => ids.length);
    for (const id of [...outermost, ...leadsTo.filter((segment) => isId(segment) && !inRequest.includes(segment))])
      this.ids.add(id);
  }

  /** Kept unread, since most writes go to a record that is known already. */
  noteAnswer(body: string): void {
    this.answers.unshift(body);
    this.answers.length = Math.min(this.answers.length, ANSWERS_KEPT);
  }

  isNamedIn(text: string): boolean {
    const plain = letters(text);
    return [...this.names].some((name) => plain.includes(name));
  }

  has(id: string): boolean {
    if (!this.ids.has(id) && (this.isNamedIn(id) || this.answers.some((body) => this.showsAsOwn(body, id))))
      this.ids.add(id);
    return this.ids.has(id);
  }

  private showsAsOwn(body: string, id: string): boolean {
    const json = jsonOrNothing(body);
    const isOwn = (value: unknown): boolean => typeof value === 'string' && this.isNamedIn(value);
    if (json !== undefined)
      return objectsIn(json).some((record) => idsOf(record).includes(id) && Object.values(record).some(isOwn));
    // A row that names the record, with the id in one of its links or fields.
    return body
      .split(/<\/?(?:tr|li|article|table|ul|ol|h1)\b/i)
      .filter((row) => this.isNamedIn(row.replace(/<[^>]*>/g, '')))
      .some((row) =>
        [...row.matchAll(/\b(?:href|action|value|data-[\w-]+)=["']?([^"'\s>]+)/gi)].some(([, value = '']) =>
          value.split(/[/?&=#]/).includes(id),
        ),
      );
  }
}
