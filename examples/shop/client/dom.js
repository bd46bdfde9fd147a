/** Builds an element. String children become text nodes, so user text is never read as markup. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? '' : value);
  }
  return setChildren(element, children);
}

export function setChildren(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}
