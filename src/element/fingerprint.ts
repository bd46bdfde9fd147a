/** Who an element is. What the test typed reads `‹typed›`, and what differs from run to run reads `…`. */
export interface Fingerprint {
  kind: 'control' | 'field' | 'text' | 'box' | 'frame';
  tag: string;
  role?: string;
  /** The accessible name, which includes a field's label. */
  name?: string;
  text?: string;
  /** Those that say what it is for, without generated values. */
  attributes?: Record<string, string>;
  classes?: string[];
  /** Where it leads: a link's route, or that of the form which it submits. */
  target?: string;
  /** The nearest heading before it, and the landmarks around it. */
  heading?: string;
  landmarks?: string[];
  /** The ids and classes of its nearest ancestors. */
  ancestors?: string[];
  /** The text on either side of it. */
  before?: string;
  after?: string;
  /** The first other text of its row, and the heading of its column. */
  row?: string;
  column?: string;
}

/** What acting on an element did. */
export interface Effect {
  /** Requests as method and route. */
  writes?: string[];
  reads?: string[];
  /** The route that it led to. */
  route?: string;
  /** The first texts that came and went, and whether a box was ticked or a section opened. */
  appeared?: string[];
  vanished?: string[];
}

export interface Printed {
  ref: string;
  print: Fingerprint;
  visible: boolean;
  /** Nearest first. */
  ancestors: string[];
}

export interface PrintQuery {
  /** What the test has typed so far. */
  typed: string[];
  /** These elements, or else all that look like one of `like`, the likest first. */
  refs?: string[];
  like?: { prints: Fingerprint[]; most: number };
}

/** An element and its ancestors: the tag, the stable ids and classes as CSS, and the tags of its siblings. */
export type Lineage = { tag: string; marks: string[]; near: string[] }[];

export function describeElement({
  role,
  tag,
  name,
  text,
  attributes = {},
  classes = [],
  heading,
  row,
}: Fingerprint): string {
  const handle = attributes.id
    ? `#${attributes.id}`
    : classes
        .slice(0, 2)
        .map((own) => `.${own}`)
        .join('');
  const label = name ?? text;
  const where = row ? ` in the row "${row}"` : heading && heading !== label ? ` under "${heading}"` : '';
  return `${role ?? 'element'}${label ? ` "${label}"` : ''} (${tag}${handle})${where}`;
}
