/** A text that a locator asks for. */
export interface Text {
  text: string;
  exact: boolean;
}

const QUOTED = String.raw`(?<quote>["'])(?<quoted>(?:\\.|(?!\k<quote>).)*)\k<quote>`;
const PATTERN = String.raw`/(?:\\.|[^/])+/[a-z]*`;
const XPATH_TEXT = String.raw`(?:text\(\)|(?<![\w\]])\.|(?:normalize-space|string)\([^()]*(?:\(\))?\)|@(?:aria-label|placeholder|title|alt))`;

// What comes before a text in Playwright's selector languages, and whether the text must then match whole.
const INTRODUCTIONS: [lead: string, bare: string, exact: boolean | 'if quoted'][] = [
  [String.raw`(?:^|>>)\s*(?:internal:)?(?:text|label|has-text)\s*=\s*`, String.raw`(?:(?!>>).)+`, 'if quoted'],
  [String.raw`(?:^|>>)\s*`, '(?!)', true],
  [String.raw`:text-is\(\s*`, '[^)]+', true],
  [String.raw`:(?:has-text|text|text-matches)\(\s*`, '[^)]+', false],
  [String.raw`role=\w+(?:\[[^\]]*\])*?\[name\s*=\s*`, String.raw`${PATTERN}|[^\]]+`, false],
  [String.raw`\[(?:aria-label|placeholder|title|alt)\s*=\s*`, String.raw`[^\]]+`, true],
  [String.raw`\[(?:aria-label|placeholder|title|alt)\s*[*^$~|]=\s*`, String.raw`[^\]]+`, false],
  [String.raw`${XPATH_TEXT}\s*=\s*`, '(?!)', true],
  [String.raw`(?:contains|starts-with)\(\s*${XPATH_TEXT}\s*,\s*`, '(?!)', false],
];

const FINDERS = INTRODUCTIONS.map(([lead, bare, exact]) => ({
  exact,
  finder: new RegExp(`${lead}(?:${QUOTED}|(?<bare>${bare}))`, 'gs'),
}));

export function textsInSelector(selector: string): Text[] {
  return FINDERS.flatMap(({ finder, exact }) =>
    [...selector.matchAll(finder)].map(({ groups: { quoted, bare = '' } = {} }) => ({
      text: quoted?.replace(/\\(["'])/g, '$1') ?? bare.trim(),
      exact: exact === 'if quoted' ? quoted !== undefined : exact,
    })),
  );
}

/** How often the selector offers an alternative, or settles for one of several matches. */
export function escapesInSelector(selector: string): number {
  const outsideTexts = selector.replace(new RegExp(QUOTED, 'gs'), '""').replace(/\btext=(?:(?!>>).)*/gs, '');
  const isXPath = /^(xpath=|\(*\.*\/)/.test(outsideTexts);
  return outsideTexts.match(isXPath ? /\||\sor\s|\)\[(\d+|last\(\))\]/g : /,|\bnth=/g)?.length ?? 0;
}
