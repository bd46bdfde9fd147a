import { steadyRoute } from '../../element/steady';
import { formatOf, headerOf, type AppResponse } from '../../runner/job';
import { attributeOf, elementsIn, Html, type HtmlElement } from '../html';

/** A script as the app served it. */
export interface Served {
  url: URL;
  code: string;
  mapHeader: string;
  /** For one inside a page: the route, the page's source, and where in it the code begins. */
  inline?: { route: string; page: string; line: number; column: number };
}

function isRunnable(script: HtmlElement): boolean {
  return (
    attributeOf(script, 'src') === undefined &&
    /^(|module|(text|application)\/(java|ecma)script)$/i.test(attributeOf(script, 'type') ?? '')
  );
}

/** The response with each of its scripts changed, and without the hashes that the changed ones would fail. */
export async function changeScripts(
  url: URL,
  response: AppResponse,
  change: (served: Served) => Promise<string | undefined>,
): Promise<AppResponse | undefined> {
  const format = formatOf(response);
  const { body: source } = response;
  if (!source || (format !== 'script' && format !== 'html')) return undefined;
  if (format === 'script') {
    const body = await change({ url, code: source, mapHeader: headerOf(response, 'sourcemap') });
    return body === undefined ? undefined : { ...response, body };
  }
  if (!/<script(?![^>]*\ssrc=)|\sintegrity=/i.test(source)) return undefined;

  const html = new Html(source);
  for (const element of elementsIn(html.root).filter(({ tagName }) => tagName === 'script' || tagName === 'link')) {
    html.replace(element.sourceCodeLocation?.attrs?.integrity, () => '');
    const at = element.childNodes[0]?.sourceCodeLocation;
    if (!at) continue;
    const code = source.slice(at.startOffset, at.endOffset);
    if (attributeOf(element, 'type') === 'importmap') html.replace(at, () => code.replace('"integrity"', '"ignored"'));
    if (!isRunnable(element)) continue;
    const inline = { route: steadyRoute(url.href), page: source, line: at.startLine, column: at.startCol - 1 };
    const changed = await change({ url, code, mapHeader: '', inline });
    if (changed !== undefined) html.replace(at, () => changed);
  }
  const body = html.result;
  return body === undefined ? undefined : { ...response, body };
}
