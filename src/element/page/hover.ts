import { isVisible } from './tree';

const REVEALING = ['display', 'visibility'];

function styleRules(rules: CSSRuleList): CSSStyleRule[] {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSStyleRule) return [rule];
    if (rule instanceof CSSImportRule) return rule.styleSheet ? rulesOf(rule.styleSheet) : [];
    return rule instanceof CSSGroupingRule ? styleRules(rule.cssRules) : [];
  });
}

function rulesOf(sheet: CSSStyleSheet): CSSStyleRule[] {
  try {
    return styleRules(sheet.cssRules);
  } catch {
    return []; // A sheet from another origin cannot be read.
  }
}

const revealingSelectors = new WeakMap<CSSStyleSheet, string[]>();

function revealing(sheet: CSSStyleSheet): string[] {
  let selectors = revealingSelectors.get(sheet);
  if (!selectors) {
    selectors = rulesOf(sheet)
      .filter((rule) => rule.selectorText.includes(':hover'))
      .filter((rule) => REVEALING.some((property) => /^(?!none|hidden)./.test(rule.style.getPropertyValue(property))))
      .flatMap((rule) => rule.selectorText.split(/,(?![^(]*\))/))
      .filter((selector) => /:hover[\s>+~]/.test(selector) && !/\([^)]*:hover|::/.test(selector));
    revealingSelectors.set(sheet, selectors);
  }
  return selectors;
}

/** The elements for which a `:hover` rule would show something that is hidden now. */
export function hoverTargets(root: Document | ShadowRoot): Element[] {
  return [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(revealing).flatMap((selector) => {
    const hovered = selector.slice(0, selector.indexOf(':hover')).trim() || '*';
    const hidden = [...root.querySelectorAll(selector.replaceAll(':hover', ':is(*)'))].filter((at) => !isVisible(at));
    return hidden.flatMap((element) => {
      const sibling = element.previousElementSibling;
      const target = sibling?.matches(hovered) ? sibling : element.parentElement?.closest(hovered);
      return target && isVisible(target) ? [target] : [];
    });
  });
}
