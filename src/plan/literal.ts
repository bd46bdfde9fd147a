import type { Argument, Text } from './plan';

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Escapes what would end the literal, and what an editor would not show: controls, bidi marks, lone surrogates. */
function escaped(text: string, special: RegExp): string {
  return text
    .replace(special, '\\$&')
    .replace(
      /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
      (character) => ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

export function stringLiteral(text: string): string {
  return text.includes("'") && !text.includes('"') ? `"${escaped(text, /\\/g)}"` : `'${escaped(text, /[\\']/g)}'`;
}

export function textLiteral(text: Text): string {
  if (typeof text === 'string') return stringLiteral(text);
  const [only] = text;
  if (text.length === 1 && typeof only === 'object') return only.ref;
  // Every `$` is escaped, since a `{` may follow in the next piece.
  return `\`${text.map((piece) => (typeof piece === 'string' ? escaped(piece, /[\\`]|\$(?=\{|$)/g) : `\${${piece.ref}}`)).join('')}\``;
}

/** Source code for a value. Whatever text it holds stays text. */
export function literal(argument: Argument): string {
  if (typeof argument === 'string' || Array.isArray(argument)) return textLiteral(argument);
  if (typeof argument !== 'object') return String(argument);
  const entries = Object.entries(argument).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${literal(value)}`,
  );
  return `{ ${entries.join(', ')} }`;
}
