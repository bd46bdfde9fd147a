import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { AchillesError } from './errors';
import { withoutByteOrderMark } from './text-file';

/** Parses a user's JSON file. Unlike `JSON.parse`, an error names the line and quotes none of the content. */
export function parseJson(text: string, fileName: string): unknown {
  const source = withoutByteOrderMark(text);
  const errors: ParseError[] = [];
  const value: unknown = parse(source, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return value;
  const line = source.slice(0, first.offset).split('\n').length;
  const reason = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new AchillesError('BAD_FILE', `${fileName}:${line} is not valid JSON: ${reason}.`, 'Fix it and run again.');
}
