import { singular } from 'pluralize';
import { isId } from '../element/generated';
import { isIdKey } from '../element/route';
import type { RowIdentity } from '../element/view';
import { wordsOf } from '../element/words';
import { MARKER } from '../project/marker';
import { soundsLikeAnAction, soundsLikeCreating, soundsLikeEditing } from './meaning';
import { segmentsOf, type Outgoing } from './request';

export const PRIMARY_KEY = /^_?(id|uuid|guid|uid|pk|key|slug)$/i;
export const SELECTION_KEY = /select|^(ids?|items?|delete|remove)(\[\])?$/i;
const NOT_A_RESOURCE = /^(api|v\d+|graphql|rpc|index|save|confirm|view|show|detail|php|html|json)$/;

/** What a URL is about: the last noun before the id, as `note` in `/api/notes/3/delete`. */
function resourceOf(segments: string[]): string | undefined {
  const isVerb = (word: string): boolean =>
    soundsLikeAnAction(word) || soundsLikeEditing(word) || soundsLikeCreating(word);
  const nouns = segments.flatMap(wordsOf).filter((word) => !NOT_A_RESOURCE.test(word) && !isVerb(word) && !isId(word));
  const noun = nouns.at(-1);
  return noun && singular(noun);
}

/** The records that one journey has created, known by their markers and by the ids that the app gave them. */
export class OwnRecords {
  private readonly markers = new Set<string>();
  private readonly ids = new Set<string>();
  /** Ids of what the records lie in, such as the project in `/projects/3/tasks`. */
  private readonly parents = new Set<string>();
  private readonly resources = new Set<string | undefined>([undefined]);
  private readonly createdAt = new Set<string>();

  private readonly earlierUrls = new Set<string>();

  get any(): boolean {
    return this.markers.size > 0;
  }

  mentionedIn(text: string): boolean {
    const lower = text.toLowerCase();
    return [...this.markers].some((marker) => lower.includes(marker));
  }

  noteCreate(request: Outgoing): void {
    const text = `${request.url.href} ${request.body}`;
    for (const [marker] of text.matchAll(new RegExp(MARKER, 'gi'))) this.markers.add(marker.toLowerCase());
    const segments = segmentsOf(request.url);
    for (const segment of segments.filter(isId)) this.parents.add(segment);
    this.resources.add(resourceOf(segments));
    this.createdAt.add(request.url.pathname);
  }

  /** A page or link that was there before the first create cannot be one of the records. */
  noteEarlier(addresses: string[]): void {
    for (const address of addresses) this.earlierUrls.add(address);
  }

  /** Learns from the address of a page that shows one of the records, or of a link in its row. */
  noteUrl(address: string): void {
    if (this.earlierUrls.has(address)) return;
    const url = new URL(address);
    const segments = [...segmentsOf(url), ...url.hash.split(/[#/?]/)];
    const at = segments.findLastIndex((segment) => isId(segment) && !this.parents.has(segment));
    const inQuery = [...url.searchParams].filter(([key]) => PRIMARY_KEY.test(key)).map(([, value]) => value);
    const ids = [...(at < 0 ? [] : [segments[at] ?? '']), ...inQuery];
    if (ids.length) this.resources.add(resourceOf(at < 0 ? segments : segments.slice(0, at)));
    for (const id of ids) this.ids.add(id);
  }

  /** A row also links to other records, such as its category, so only its links of a known kind count. */
  noteRow({ urls, ids }: RowIdentity): void {
    const ofKnownKind = (address: string): boolean => {
      const segments = segmentsOf(new URL(address));
      const at = segments.findLastIndex(isId);
      return this.resources.has(resourceOf(at < 0 ? segments : segments.slice(0, at)));
    };
    for (const url of urls.filter(ofKnownKind)) this.noteUrl(url);
    for (const id of ids.filter(isId)) this.ids.add(id);
  }

  /** Learns from JSON: the ids of each object that holds a marker, or of the answer to a create. */
  noteJson(value: unknown, answersCreate: boolean): void {
    if (!value || typeof value !== 'object') return;
    const entries = Object.entries(value) as [string, unknown][];
    if (answersCreate || entries.some(([, item]) => typeof item === 'string' && this.mentionedIn(item))) {
      const plain = entries.filter(([, item]) => typeof item === 'string' || typeof item === 'number');
      // `note_id` is the id of a note, and `author_id` that of somebody else.
      const ofOwnKind = (key: string): boolean =>
        isIdKey(key) && this.resources.has(resourceOf(wordsOf(key).slice(0, -1)) ?? '');
      for (const [key, item] of plain) if (PRIMARY_KEY.test(key) || ofOwnKind(key)) this.ids.add(String(item));
    }
    for (const [, item] of entries) this.noteJson(item, false);
  }

  /** Whether the request is about these records and no other. */
  addresses(request: Outgoing): boolean {
    const isOwn = (value: string): boolean => this.ids.has(value) || this.mentionedIn(value);
    const segments = segmentsOf(request.url).map((segment) => segment.replace(/\.json$/, ''));
    if (segments.some((segment) => isId(segment) && !isOwn(segment) && !this.parents.has(segment))) return false;

    const selected = request.fields
      .filter(([key]) => PRIMARY_KEY.test(key) || SELECTION_KEY.test(key))
      .flatMap(([, value]) => value.split(','));
    if (selected.some((value) => isId(value) && value !== '0' && !isOwn(value))) return false;

    const at = segments.findLastIndex(isOwn);
    if (at >= 0) return this.mentionedIn(segments[at] ?? '') || this.resources.has(resourceOf(segments.slice(0, at)));

    const named = request.fields.some(([key, value]) => (isIdKey(key) || SELECTION_KEY.test(key)) && isOwn(value));
    const byMarker = request.fields.some(([, value]) => this.mentionedIn(value));
    const sameResource = request.method === 'WS' || this.resources.has(resourceOf(segments));
    return (
      (named && sameResource) || (byMarker && request.method !== 'PUT' && this.createdAt.has(request.url.pathname))
    );
  }
}
