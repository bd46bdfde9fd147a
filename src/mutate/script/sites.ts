import { parse, type AnyNode, type Options, type Position, type Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { steadyText } from '../../element/steady';
import { digest } from '../../project/digest';
import { mutantId } from '../mutant';
import { arithmetic } from './arithmetic';
import { boundary } from './boundary';
import { condition } from './condition';
import { bare, type Change } from './operator';
import type { FindOrigin, Origin } from './origins';
import { removedCall } from './removed-call';

const OPERATORS = [condition, boundary, arithmetic, removedCall];
/** The largest part of a bundle that is taken to be all the app's or all a library's. */
const LARGEST_PIECE = 20_000;
const LONGEST_QUOTE = 70;
/** How far up a walk has to look to know what an expression is used for. */
const PARENTS = 12;

type Range = Pick<AnyNode, 'start' | 'end'>;

/** A mutant of a served script, with nothing left of the syntax tree. */
export interface Site extends Omit<Change, 'node' | 'watch' | 'sign'>, Range {
  id: string;
  operator: string;
  origin: Origin;
  originEnd: Pick<Origin, 'line' | 'column'>;
  quote: string;
  served?: { type: string; operator?: string };
  watch: 'value' | 'start' | { left?: Range; right: Range };
  /** Where the function around it, and its piece of the script, begin. */
  scope: number;
  piece: number;
}

export interface Analysis {
  sites: Site[];
  /** The strings in each piece. */
  strings: Map<number, Set<string>>;
}

export interface Source {
  code: string;
  /** The name under which ids are made when there is no map. Without one, the code's own shape is its name. */
  name?: string;
  originOf: FindOrigin;
  mapped: boolean;
  isLibraryAt?: (offset: number) => boolean;
}

function parseEither(code: string): Program | undefined {
  const options: Options = { ecmaVersion: 'latest', locations: true, preserveParens: true, allowHashBang: true };
  for (const sourceType of ['script', 'module'] as const) {
    try {
      return parse(code, { ...options, sourceType });
    } catch {
      // Nothing says which of the two a served script is.
    }
  }
  return undefined;
}

const rangeOf = ({ start, end }: AnyNode): Range => ({ start, end });
const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The code as its author wrote it. A minified name or a compiled template is no use to a reader. */
function quoteOf(served: string, line: string, mapped: boolean): string {
  const short = squeezed(served);
  const isAsWritten = !mapped || line.replaceAll("'", '"').includes(short.slice(0, 20).replaceAll("'", '"'));
  return shortened(isAsWritten ? short : line);
}

export function shortened(code: string): string {
  const quote = squeezed(code);
  return quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote;
}

export function analyse({ code, name, originOf, mapped, isLibraryAt }: Source): Analysis {
  const program = parseEither(code);
  const strings: Analysis['strings'] = new Map();
  const found: { change: Change; operator: string; scope: number; piece: number }[] = [];
  const shape: string[] = [];
  const textOf = ({ start, end }: Range): string => code.slice(start, end);
  if (!program) return { sites: [], strings };

  fullAncestor(program, (visited, _state, chain) => {
    const [node, ancestors] = [visited, chain];
    if (isLibraryAt?.(node.start)) return;
    if (name === undefined) shape.push(node.type === 'Identifier' ? node.name : '');
    const text = node.type === 'Literal' ? node.value : node.type === 'TemplateElement' ? node.value.cooked : undefined;
    const parents = ancestors.slice(-PARENTS, -1).reverse();
    const changes = OPERATORS.flatMap(({ name: operator, changes: of }) =>
      of(node, parents, textOf).map((change) => ({ change, operator })),
    );
    if (typeof text !== 'string' && !changes.length) return;
    const piece = (ancestors.find(({ start, end }) => end - start <= LARGEST_PIECE) ?? node).start;
    const scope = ancestors.findLast(({ type }) => type.includes('Function'))?.start ?? 0;
    if (typeof text === 'string' && !mapped) strings.set(piece, (strings.get(piece) ?? new Set()).add(text.trim()));
    found.push(...changes.map((entry) => ({ ...entry, scope, piece })));
  });

  const linesBySource = new Map<string, string[]>();
  const lineOf = ({ source, line }: Origin): string | undefined => {
    if (source === undefined) return undefined;
    if (!linesBySource.has(source)) linesBySource.set(source, source.split('\n'));
    return linesBySource.get(source)?.[line - 1] ?? '';
  };
  const unmappedName = name ?? digest(shape.filter(Boolean));
  const occurrences = new Map<string, number>();
  const sites = found
    .sort((a, b) => a.change.node.start - b.change.node.start)
    .flatMap(({ change: { node, watch, sign, ...change }, ...rest }): Site[] => {
      const origin = originOf(node.loc?.start as Position);
      const line = origin && mapped ? lineOf(origin) : undefined;
      if (!origin || (line !== undefined && !sign.test(line))) return [];
      const written = line === undefined ? '' : squeezed(line);
      const quote = quoteOf(textOf(node), written, line !== undefined);
      // By what the code says and not by where it is, so that an edit above it changes no id.
      const identity = JSON.stringify([
        mapped ? origin.file : unmappedName,
        rest.operator,
        change.what,
        written || steadyText(quote).replace(/"[^"]*"|'[^']*'|\d+/g, ''),
      ]);
      occurrences.set(identity, (occurrences.get(identity) ?? 0) + 1);
      const end = originOf({
        ...(node.loc?.end as Position),
        column: Math.max(0, (node.loc?.end.column ?? 1) - 1),
      });
      const endsWell =
        end?.file === origin.file && (end.line > origin.line || end.column >= origin.column) && end.line >= origin.line;
      const isWhole = quote === squeezed(textOf(node)) && node.loc?.start.line === node.loc?.end.line;
      const originEnd =
        isWhole || !endsWell
          ? { line: origin.line, column: origin.column + quote.length }
          : { line: end.line, column: end.column + 1 };
      const watched =
        typeof watch === 'string' ? watch : { left: watch.left && rangeOf(watch.left), right: rangeOf(watch.right) };
      return [
        {
          ...change,
          ...rest,
          ...rangeOf(node),
          id: mutantId(rest.operator, identity, occurrences.get(identity)),
          served: mapped
            ? { type: bare(node).type, operator: (bare(node) as { operator?: string }).operator }
            : undefined,
          origin,
          originEnd,
          quote,
          watch: watched,
        },
      ];
    });
  return { sites, strings };
}
