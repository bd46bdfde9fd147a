import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { AchillesError } from './errors';

/** A byte order mark becomes a space, so that offsets stay those of the file. */
export function asJson(text: string): string {
  return text.replace(/^\uFEFF/, ' ');
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** Parses a user's JSON file. Unlike `JSON.parse`, an error names the line and quotes none of the content. */
export function syntaxTree(text: string, fileName: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(asJson(text), errors, { disallowComments: true });
  const [first] = errors;
  if (tree && !first) return tree;
  const reason = (first ? printParseErrorCode(first.error) : 'ValueExpected').replace(/\B[A-Z]/g, ' $&').toLowerCase();
  throw new AchillesError(
    'BAD_FILE',
    `${fileName}:${lineAt(text, first?.offset ?? 0)}: not valid JSON: ${reason}.`,
    'Correct that line or the one before it. JSON allows no comments and no trailing commas.',
  );
}

export function parseJson(text: string, fileName: string): unknown {
  syntaxTree(text, fileName);
  return JSON.parse(asJson(text));
}
