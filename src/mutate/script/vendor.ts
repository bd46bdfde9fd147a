const VENDOR_FOLDER =
  /(^|\/)(node_modules|bower_components|jspm_packages|vendors?|third[-_]?party|\.yarn|\.vite|@vite|@id|@react-refresh|webpack|\(webpack\)|turbopack|\[turbopack\]|webjars)(\/|$)|^\0|(^|\/)(vite|plugin-vue):/;
const LIBRARY_FILE =
  /(^|\/)((chunk-)?vendors?|polyfills?|runtime|jquery|bootstrap|popper|react|react-dom|preact|vue|vue-router|angular|svelte|alpine(js)?|htmx|turbo|stimulus|lodash|underscore|backbone|knockout|moment|dayjs|axios|d3|chart|zone|require|modernizr|core-js|socket\.io)([.~-][\w.-]*)?\.m?js$/i;
const LICENCE_BANNER =
  /^\s*\/\*[*!][^]{0,600}?(@license|@preserve|\bv?\d+\.\d+\.\d+\b[^]{0,400}?(licen[cs]e|\(c\)|©|copyright))/i;
/** Comments in which bundlers name each module. */
const MODULE_COMMENT = /^\s*(?:\/\/|\/\*+\/?|\/\/#region)\s+"?([\w@.][^\s"]*\/[^\s"]*\.[cm]?[jt]sx?|[^\s"]*\.vue)/gm;

export function isVendorPath(path: string): boolean {
  return VENDOR_FOLDER.test(path);
}

/** For a script with no source map. A bundle may well begin with the banner of a library in it. */
export function isLibrary(path: string, code: string, isBundle: boolean): boolean {
  return isVendorPath(path) || LIBRARY_FILE.test(path) || (!isBundle && LICENCE_BANNER.test(code));
}

/** For an unminified bundle, whether an offset lies in a library. */
export function librariesByComment(code: string): ((offset: number) => boolean) | undefined {
  const modules = [...code.matchAll(MODULE_COMMENT)].map(({ index, 1: path = '' }) => ({
    index,
    isVendor: isVendorPath(path),
  }));
  if (!modules.some(({ isVendor }) => isVendor)) return undefined;
  return (offset) => modules.findLast(({ index }) => index <= offset)?.isVendor ?? true;
}
