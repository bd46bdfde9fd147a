// Redesigns any page as it is drawn. Each element first gets `data-truth`, which says who it was and which Achilles never reads.
// `plan` has a `seed` for a redesign, or the truths of elements to `remove`.
export function redesign({ seed, remove = [] }) {
  const SHARE = { id: 0.6, class: 0.6, wrapper: 0.2, order: 0.3, tag: 0.3, wording: 0.3 };
  const WORDS = 'panel box item entry block part unit area piece zone'.split(' ');
  const PHRASES = [(text) => `${text} now`, (text) => `Go: ${text.toLowerCase()}`, (text) => text.toUpperCase()];
  const CONTROL = 'a[href], button, input[type=submit]';
  const STATE = /active|select|current|check|complet|open|show|hid|edit|disabl|collaps|fade|modal|dropdown/;

  const hash = (text) =>
    [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619) >>> 0, 2166136261);
  const lot = (kind, key) => hash(`${key} ${kind} ${seed}`);
  const chosen = (kind, key) => seed !== undefined && (lot(kind, key) >>> 8) % 100 < SHARE[kind] * 100;
  const ownNames = new Set();
  /** Half the new names are a bundler's, and half a person's, with nothing of the old one in them. */
  const renamed = (kind, name) => {
    if (ownNames.has(name) || STATE.test(name) || !/^[a-z][\w-]*$/i.test(name) || !chosen(kind, name)) return name;
    const n = lot('name', name);
    const next =
      n % 2 ? `css-${n.toString(36)}` : [n >>> 4, n >>> 12, n >>> 20].map((at) => WORDS[at % WORDS.length]).join('-');
    ownNames.add(next);
    return next;
  };
  const inSelector = (selector) =>
    String(selector).replace(/\[[^\]]*\]|([#.])([a-z][\w-]*)/gi, (all, sign, name) => {
      const next = sign && renamed(sign === '#' ? 'id' : 'class', name);
      return next && next !== name ? `:is(${all}, ${sign}${next})` : all;
    });

  // The app goes on using its old names and its old tree.
  const { querySelectorAll, matches } = Element.prototype;
  const patch = (owner, name, change) => {
    const original = owner[name];
    owner[name] = function (...args) {
      return change.call(this, original.bind(this), ...args);
    };
  };
  const wrappers = new WeakSet();
  const placed = (node) => (wrappers.has(node?.parentNode) ? node.parentNode : node);
  for (const owner of [Document.prototype, Element.prototype])
    for (const name of ['querySelector', 'querySelectorAll', 'matches', 'closest'])
      if (owner[name]) patch(owner, name, (call, selector) => call(inSelector(selector)));
  patch(Document.prototype, 'getElementById', (call, id) => call(id) ?? call(renamed('id', id)));
  patch(Node.prototype, 'removeChild', (call, child) => (call(placed(child)), child));
  patch(Node.prototype, 'insertBefore', function (call, node, before) {
    return call(node, wrappers.has(this) ? before : placed(before));
  });

  const steady = (text) =>
    text
      .replace(/\S*(qa[b-z]{8}|\d)\S*/g, '')
      .replace(/\s+/g, ' ')
      .trim()
      .slice(0, 40);
  const paths = new WeakMap();
  const texts = new WeakMap();
  const rowText = (element) => texts.get(element.closest('tr, li')) ?? '';
  const name = (element) => {
    const own = `${element.localName} ${steady(element.id)} ${[...element.classList].filter((item) => !STATE.test(item))[0] ?? ''}`;
    const parent = wrappers.has(element.parentElement) ? element.parentElement.parentElement : element.parentElement;
    paths.set(element, `${paths.get(parent) ?? ''}>${own}`);
    texts.set(element, steady(element.textContent));
    const label = matches.call(element, 'a, button, input, select, textarea, label, summary')
      ? `${texts.get(element)} ${element.getAttribute('name')} ${element.type === 'submit' ? element.value : ''} ${rowText(element)}`
      : '';
    element.dataset.truth = hash(paths.get(element) + label).toString(36);
  };
  const rename = (element) => {
    for (const key of ['id', 'for']) {
      const old = element.getAttribute(key);
      if (old && renamed('id', old) !== old) element.setAttribute(key, renamed('id', old));
    }
    for (const old of [...element.classList])
      if (renamed('class', old) !== old) element.classList.replace(old, renamed('class', old));
  };
  const change = (element) => {
    const { truth } = element.dataset;
    if (remove.includes(truth)) {
      const gone = Object.assign(document.createElement('template'), { hidden: true });
      wrappers.add(gone);
      element.replaceWith(gone);
      return;
    }
    rename(element);
    if (!matches.call(element, CONTROL)) return;
    if (chosen('tag', truth) && !element.hasAttribute('role'))
      element.setAttribute('role', element.localName === 'a' ? 'button' : 'link');
    const text = [...element.childNodes].find((node) => node instanceof Text && /^\D{3,}$/.test(node.data.trim()));
    const phrase = PHRASES[lot('phrase', truth) % PHRASES.length];
    if (chosen('wording', truth) && !element.closest('tr, li:has(input)')) {
      if (text) text.data = phrase(text.data.trim());
      else if (element.type === 'submit' && element.value) element.value = phrase(element.value);
    }
    const before = element.previousElementSibling;
    if (chosen('order', truth) && before && matches.call(before, CONTROL) && element.type !== 'submit')
      before.before(element);
    if (!chosen('wrapper', truth)) return;
    const wrapper = document.createElement('span');
    wrappers.add(wrapper);
    element.replaceWith(wrapper);
    wrapper.append(element);
  };

  const restyled = new WeakSet();
  const restyle = (rules) => {
    for (const rule of rules) {
      if (rule.selectorText) rule.selectorText = inSelector(rule.selectorText);
      restyle(rule.cssRules ?? rule.styleSheet?.cssRules ?? []);
    }
  };
  const sweep = () => {
    for (const sheet of document.styleSheets)
      if (seed !== undefined && !restyled.has(sheet) && restyled.add(sheet)) restyle(sheet.cssRules);
    const all = [...querySelectorAll.call(document.body, '*')].filter(
      (element) => element.dataset && !wrappers.has(element),
    );
    const fresh = all.filter((element) => !paths.has(element));
    fresh.forEach(name);
    fresh.forEach(change);
    all.forEach(rename);
  };
  addEventListener('DOMContentLoaded', () => {
    sweep();
    new MutationObserver(sweep).observe(document.body, { subtree: true, childList: true, attributeFilter: ['class'] });
  });
  addEventListener('load', sweep);
}
