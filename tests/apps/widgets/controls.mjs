import { button, h, openDialog } from './dom.mjs';

export function controlsView() {
  const status = h('p', { role: 'status' });
  const say = (text) => (status.textContent = text);
  const card = (name) => h('div', { class: 'card', onclick: () => say(`You picked the ${name.toLowerCase()}.`) }, name);
  return [
    h('h1', {}, 'Controls'),
    tabs({
      Overview: 'Widgets come in five materials.',
      Sizes: 'Small, medium and large.',
      Care: 'Wipe with a dry cloth.',
    }),
    disclosure('Shipping details', 'Parcels leave on Tuesdays.'),
    compactSwitch(say),
    h(
      'p',
      {},
      button('Show terms', () => openDialog('Terms', h('p', {}, 'Widgets are sold as seen.'))),
      button('Show tip', () => alert('Hover over a row to see its actions.')),
      button('Check readiness', () => say(confirm('Are you ready?') ? 'You are ready.' : 'Take your time.')),
    ),
    h('div', {}, card('Starter plan'), card('Studio plan')),
    status,
  ];
}

function tabs(texts) {
  const panel = h('p', { role: 'tabpanel' });
  const buttons = Object.keys(texts).map((name) => button(name, () => select(name), { role: 'tab' }));
  function select(name) {
    for (const tab of buttons) tab.ariaSelected = tab.textContent === name;
    panel.ariaLabel = name;
    panel.textContent = texts[name];
  }
  select(buttons[0].textContent);
  return h('div', {}, h('div', { role: 'tablist', 'aria-label': 'About widgets' }, buttons), panel);
}

function disclosure(label, text) {
  const details = h('p', { id: 'details', hidden: '' }, text);
  function toggle({ target }) {
    details.hidden = !details.hidden;
    target.ariaExpanded = !details.hidden;
  }
  return h('div', {}, button(label, toggle, { 'aria-expanded': false, 'aria-controls': details.id }), details);
}

function compactSwitch(say) {
  function toggle({ target }) {
    const on = target.ariaChecked === 'false';
    target.ariaChecked = on;
    say(`Compact view is ${on ? 'on' : 'off'}.`);
  }
  return h('p', {}, button('Compact view', toggle, { role: 'switch', 'aria-checked': false }));
}
