/** Runs in the page. An adopted sheet is there before the first paint, and no content security policy forbids it. */
function addStyle(css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const adopt = (): void => {
    if (!document.adoptedStyleSheets.includes(sheet))
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  };
  adopt();
  addEventListener('DOMContentLoaded', adopt);
}

/** The init scripts that put a hand-written mutant's `css` and `init` into every document. */
export function injection({ css, init }: { css?: string; init?: string }): string[] {
  return [...(css ? [`(${addStyle.toString()})(${JSON.stringify(css)});`] : []), ...(init ? [init] : [])];
}
