export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== false));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  h('button', { type: 'button', onclick, ...attributes }, label);
export const link = (href, label) => h('a', { href }, label);

export function openDialog(title, ...content) {
  const dialog = h(
    'dialog',
    { 'aria-label': title, onclose: () => dialog.remove() },
    h('h2', {}, title),
    ...content,
    button('Close', () => dialog.close()),
  );
  document.querySelector('main').append(dialog);
  dialog.showModal();
  return dialog;
}

export function submitting(send) {
  return (event) => {
    event.preventDefault();
    send(Object.fromEntries(new FormData(event.target)));
  };
}
