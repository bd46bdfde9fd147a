import { h } from '../dom.js';

const SVG = 'http://www.w3.org/2000/svg';
const drawings = {
  Garden: 'M7 14h10l-1.5 7h-7zM12 14V9M12 11C8 11 6 9 6 5c4 0 6 2 6 6M12 9c0-4 2-6 6-6 0 4-2 6-6 6',
  Kitchen: 'M5 9h11v7a4 4 0 0 1-4 4H9a4 4 0 0 1-4-4zM16 11h1.5a2.5 2.5 0 0 1 0 5H16M8.5 3v3M12.5 3v3',
  Lighting: 'M9 3h6l4 9H5zM12 12v9M8 21h8M16 12v3',
  Stationery: 'M6 3h13v18H6zM4 7h4M4 12h4M4 17h4M11 8h5M11 11h5',
  Textiles: 'M5 3h14v15H5zM5 11h14M5 14h14M6 18v3M9 18v3M12 18v3M15 18v3M18 18v3',
};

export function productArt({ id, category }) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', drawings[category]);
  return h('div', { class: 'art', style: `--hue: ${(id * 47) % 360}`, 'aria-hidden': 'true' }, svg);
}
