import { isId } from './generated';
import { isStableName, stablePart } from './stable-text';
import type { PageElement } from './view';
import { wordsOf } from './words';

const MOST_WORDS = 4;
const LONGEST_LABEL = 40;
/** Words in classes and ids that tell how a control is built, not what it is for. */
const CONSTRUCTION = new Set(
  (
    'btn button icon icons svg mui root base mat mdc material bi fa fas far glyphicon ui el ant v id primary secondary ' +
    'outline outlined default light dark sm md lg xs size small medium large fill font color inherit ripple focus ' +
    'indicator touch target persistent notranslate unthemed no form control input field link nav item list group ' +
    'header tooltip action wrapper inner js native ligature edge start end paper iron vert horiz'
  ).split(' '),
);
const ICON_SIZE = /^\d+(px|dp)$/;
/** Words in a class that say what a control without a name does. */
const ICONS = new Set(
  (
    'add plus send save edit pencil delete destroy remove trash close toggle menu more search filter sort next previous prev back ' +
    'home settings gear cog info help account user avatar theme refresh reload copy star pin expand collapse'
  ).split(' '),
);
const ICON_MEANINGS: Record<string, string> = {
  plus: 'add',
  pencil: 'edit',
  trash: 'delete',
  gear: 'settings',
  cog: 'settings',
};
const SMALL_WORDS = new Set('a an the is are to of for in on or and this that your'.split(' '));
const SUFFIXES: Record<string, string> = {
  link: 'link',
  button: 'button',
  tab: 'tab',
  checkbox: 'checkbox',
  switch: 'switch',
  radio: 'option',
  option: 'option',
  menuitem: 'menu item',
  menuitemradio: 'menu item',
  menuitemcheckbox: 'menu item',
  combobox: 'select',
  listbox: 'select',
};
const SYMBOLS: Record<string, string> = {
  '×': 'close',
  '✕': 'close',
  '✖': 'close',
  '›': 'next',
  '»': 'next',
  '‹': 'previous',
  '«': 'previous',
  '+': 'add',
  '⋮': 'menu',
  '…': 'more',
  '☰': 'menu',
};

export function hintWords(hint: string): string[] {
  return [...new Set(wordsOf(hint))].filter(
    (word) => !CONSTRUCTION.has(word) && !ICON_SIZE.test(word) && !isId(word) && word.length > 1,
  );
}

/** The name of a picker often ends in what is chosen, and it is the same picker after another choice. */
export function withoutChoice({ name, field }: PageElement): string {
  return field?.type === 'picker' && name.endsWith(` ${field.value}`) ? name.slice(0, -field.value.length - 1) : name;
}

/** What users call the element: its name without counts and times, else what its markup says. Empty if nothing does. */
export function labelOf(element: PageElement): string {
  const { text, hint, caption, field } = element;
  const name = withoutChoice(element);
  // A name may hold the text twice, or all the texts of a card.
  const byText = text && (name === `${text} ${text}` || name.length > LONGEST_LABEL);
  const shown = (byText ? text : name || (field?.placeholder ?? '')).replace(/\s*([:*▲▼△▽▴▾↑↓↕]+|\.{3}|…|\[\w\])$/, '');
  const steady = isStableName(shown) && !/[\s(]\d+[)%]?$/.test(shown) ? shown : stablePart(shown);
  if (/[\p{L}\p{N}]/u.test(steady)) return steady.length > LONGEST_LABEL ? wordsUpTo(steady, LONGEST_LABEL) : steady;
  const icon = wordsOf(hint).find((word) => ICONS.has(word));
  return (
    hintWords(caption ?? '')
      .slice(0, 3)
      .join(' ') ||
    (ICON_MEANINGS[icon ?? ''] ?? icon ?? SYMBOLS[shown] ?? '')
  );
}

export function wordsUpTo(text: string, length: number): string {
  return [...text]
    .slice(0, length)
    .join('')
    .replace(/\s+\S*$/, '');
}

export function pascalCase(text: string): string {
  return wordsOf(text)
    .map((word) => word.replace(/^./u, (first) => first.toUpperCase()))
    .join('');
}

export function camelCase(text: string): string {
  return pascalCase(text).replace(/^./u, (first) => first.toLowerCase());
}

/** A repository name such as `saveButton`. */
export function elementName(label: string, suffix: string): string {
  const all = wordsOf(label.replace(/['’]/g, ''));
  const words = all.length > MOST_WORDS + 1 ? all.filter((word) => !SMALL_WORDS.has(word)).slice(0, MOST_WORDS) : all;
  if (/^\d+$/.test(words.join(''))) words.unshift('page');
  return camelCase(`${words.join(' ')} ${words.at(-1) === suffix ? '' : suffix}`);
}

export function suffixOf({ role, field, kind }: PageElement): string {
  if (field && !/^(select|picker)$/.test(field.type) && role !== 'checkbox' && role !== 'radio' && role !== 'switch')
    return 'input';
  return SUFFIXES[role] ?? (kind === 'control' ? 'button' : 'text');
}

/** A label as it stands inside a sentence: `price` for "Price", but `URL`. */
export function inSentence(label: string): string {
  return label.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());
}
