import { button, h, link } from './dom.mjs';

const PHRASES = [
  `It's "quoted" and \`ticked\``,
  '${process.exit(1)}',
  'End */ of /* comment',
  'C:\\new\\table\\',
  'First line\nsecond line',
  '🎉 Party 👩‍🚀',
  '日本語のページ',
  'مرحبا بالعالم',
];

export function phrasesView() {
  const links = PHRASES.map((phrase, index) => h('li', { class: 'phrase' }, link(`/?view=phrase&n=${index}`, phrase)));
  const status = h('p', { role: 'status', class: 'phrase' });
  const buttons = PHRASES.map((phrase) =>
    button(phrase, () => (status.textContent = `You chose ${phrase}`), { class: 'phrase' }),
  );
  return [
    h('h1', { class: 'phrase' }, `Phrases: ${PHRASES.join(' ')}`),
    h('ul', {}, links),
    h('p', {}, buttons),
    status,
  ];
}

export function phraseView(query) {
  const phrase = PHRASES[Number(query.get('n'))] ?? 'No such phrase';
  return [h('h1', { class: 'phrase', dir: 'auto' }, phrase), link('/?view=phrases', 'All phrases')];
}
