import { button, h } from './dom.mjs';

customElements.define(
  'fact-card',
  class extends HTMLElement {
    constructor() {
      super();
      const fact = h('p', {}, 'Curious about widgets?');
      const reveal = button('Reveal a fact', () => (fact.textContent = 'The first widget was made of oak.'));
      this.attachShadow({ mode: 'open' }).append(h('h2', {}, 'Did you know?'), fact, reveal);
    }
  },
);

export function embedsView() {
  return [
    h('h1', {}, 'Embeds'),
    h('fact-card', {}),
    h('p', {}, h('iframe', { title: 'Forecast', src: '/forecast', height: 200 })),
    button('Open help', () => window.open('/help', 'help', 'width=480,height=320')),
  ];
}
