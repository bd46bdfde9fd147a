/** Whether a path segment or a value looks like an id that the app made up. */
export function isId(token: string): boolean {
  if (/^\d+$/.test(token) || /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(token)) return true;
  if (/^[0-9a-f]{7,}$/i.test(token)) return /\d/.test(token);
  if (/^[a-z]{1,8}[-_]\d{3,}$/i.test(token)) return true;
  return token.split(/[-_.]/).some(isScrambled);
}

/** Random text changes between digits, capitals and small letters far more often than words do. */
function isScrambled(part: string): boolean {
  if (part.length < 6 || !/^[a-z0-9]+$/i.test(part)) return false;
  const runs = part.match(/\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return runs.length >= 4 && part.length / runs.length < (/\d/.test(part) ? 3.5 : 2.5);
}

const FRAMEWORK_NAME = /^(css|sc|jss|jsx|svelte|emotion|ng|cdk|radix|headlessui|ember|data-v|x-scope|style-scope)\b/i;

/** Whether an id or a class would differ in another build or on another load. */
export function isGeneratedName(name: string): boolean {
  if (!/^[a-z][\w-]*$/i.test(name) || FRAMEWORK_NAME.test(name)) return true;
  return /\d{2}|[-_]\d|__\w*\d/.test(name) || name.split(/[-_]/).some(isScrambled);
}

const STATE_CLASS = /(^|[-_])(active|selected|current|checked|completed?|done|open|opened|expanded|collapsed|on)$/i;
const PASSING_CLASS =
  /(^|[-_])(show|shown|fade|focus|focused|hover|hidden|visible|disabled|editing|odd|even|read|unread)$|^row\d$/i;
const STYLE_CLASS =
  /^(-?[mp][trblxyse]?|[wh]|d|gap|text|bg|font|flex|grid|col|border|rounded|shadow|items|justify|align|space|min|max|overflow|position|float|fw|fs|opacity|cursor|transition|leading|tracking|pull)(-|$)|^(block|inline|relative|absolute|fixed|sticky|clearfix|truncate|small|bold|row|container|container-fluid)$/;

export function isStateClass(name: string): boolean {
  return STATE_CLASS.test(name);
}

/** Whether a class says what an element is, not how it looks or which state it is in. */
export function isMeaningfulClass(name: string): boolean {
  return !isGeneratedName(name) && !isStateClass(name) && !PASSING_CLASS.test(name) && !STYLE_CLASS.test(name);
}
