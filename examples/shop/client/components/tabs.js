import { h } from '../dom.js';

const ARROW_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export function tabs(label, sections) {
  const buttons = sections.map(({ key, title }, index) =>
    h(
      'button',
      { type: 'button', role: 'tab', id: `${key}-tab`, 'aria-controls': `${key}-panel`, onclick: () => select(index) },
      title,
    ),
  );
  const panels = sections.map(({ key, content }) =>
    h('div', { role: 'tabpanel', id: `${key}-panel`, 'aria-labelledby': `${key}-tab`, tabindex: 0 }, content),
  );

  function select(chosen) {
    buttons.forEach((button, index) => {
      button.setAttribute('aria-selected', String(index === chosen));
      button.tabIndex = index === chosen ? 0 : -1;
      panels[index].hidden = index !== chosen;
    });
  }

  function onkeydown(event) {
    const step = ARROW_STEPS[event.key];
    if (!step) return;
    const next = (buttons.indexOf(event.target) + step + buttons.length) % buttons.length;
    select(next);
    buttons[next].focus();
  }

  select(0);
  return h('div', {}, h('div', { role: 'tablist', 'aria-label': label, onkeydown }, buttons), panels);
}
