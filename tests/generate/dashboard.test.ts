import { afterAll, beforeAll, expect, test } from 'vitest';
import type { AppMap } from '../../src/explore/app-map';
import { Explorer } from '../../src/explore/explorer';
import { draftPlans } from '../../src/generate/generate';
import { stepsOf, type Plan } from '../../src/plan/plan';
import { browserPath } from '../../src/project/browser';
import { serve, type Served } from '../support/server';

const HTML = `<!doctype html><title>Weather</title>
  <span id="label">Unit</span>
  <div id="picker" role="combobox" aria-labelledby="label unit" aria-expanded="false">
    <div id="unit" style="cursor: pointer">Celsius</div>
  </div>
  <div id="units" role="listbox" hidden><div role="option">Kelvin</div></div>
  <button id="opener1" data-icon="more_vert_24px">⋮</button>
  <div id="layer" style="position: fixed; inset: 0" hidden><button id="order">Sort down</button></div>
  <div class="sidebar" style="width: 200px">
    <h3>Options</h3>
    <button onclick="location.hash = 'rain&smooth=1'">Smooth</button>
    <button onclick="stations.hidden = true">Enlarge</button>
  </div>
  <h3 id="topic">Latest readings</h3>
  <a href="#wind" onclick="topic.textContent = 'No gusts'">Wind</a>
  <table id="stations"><tr><td>Bergen<td>wet<tr><td>Cairo<td>dry<tr><td>Lima<td>mild</table>
  <input type="search" aria-label="Search maps" oninput="stations.rows[0].hidden = true">
  <ul>
    <li>Tides <button onclick="location.hash = 'tides'; this.after('High at noon')">Explain</button>
    <li>Moon <button onclick="location.hash = 'moon'; this.after('Full at night')">Explain</button>
  </ul>
  <button onclick="Promise.reject(new DOMException('Write permission denied.', 'NotAllowedError'))">Copy</button>
  <div style="height: 100px; overflow: auto">
    <p style="margin-bottom: 3000px">Notes of the observer</p>
    <button>Ponder</button>
  </div>
  <script>
    location.hash ||= 'rain';
    if (location.hash === '#wind') topic.textContent = 'No gusts';
    picker.onclick = () => { units.hidden = false; picker.ariaExpanded = 'true'; };
    opener1.onclick = () => (layer.hidden = false);
    order.onclick = () => (order.outerHTML = '<button>Sort up</button>');
  </script>`;

let app: Served;
let map: AppMap;
let plans: Plan[];
const titles = (about: RegExp): string[] => plans.map(({ title }) => title).filter((title) => about.test(title));

beforeAll(async () => {
  app = await serve((_, response) => response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(HTML));
  const { signal } = new AbortController();
  const explorer = await Explorer.open({ url: new URL(app.url), executablePath: browserPath(), signal });
  map = await explorer.explore(60_000).finally(() => explorer.close());
  plans = draftPlans(map);
});
afterAll(() => app.close());

test('state in the hash and a layer of buttons make no screen, and a minor heading names none', () => {
  expect(map.screens.map(({ title }) => title)).toEqual(['Weather', 'Wind']);
});

test('a picker gets one test, and is called by its label without its choice', () => {
  expect(titles(/Unit|Celsius/)).toEqual(['opens the "Unit" menu']);
});

test('an icon is called without its size', () => {
  expect(titles(/more/i)).toEqual(['presses "more" and sees "Sort down"']);
});

test('a control that sorts nothing, or hides a whole list, is not said to sort or filter', () => {
  expect(titles(/^(presses "Sort|sorts|filters)/)).toEqual([]);
});

test('a search that leaves the same rows whatever is typed has found no match', () => {
  expect(titles(/finds a match/)).toEqual([]);
});

test('a section that a button in a row brings into the hash is not asserted', () => {
  expect(map.moves.find(({ label }) => label === 'Explain')?.change.url).toEqual([]);
});

test('a permission that our browser refuses is no defect of the app', () => {
  expect(map.skipped.filter(({ why }) => why.includes('defect'))).toEqual([]);
});

test('text that a click scrolls far out of its pane has not vanished', () => {
  expect(titles(/Ponder/)).toEqual([]);
});

test('a new screen is proved by its own heading, not by a side bar or by rows that were there before', () => {
  const { steps = [] } = plans.find(({ title }) => title.startsWith('opens Wind')) ?? {};
  expect(stepsOf(steps).slice(2)).toMatchObject([
    { action: 'verifyUrl' },
    { action: 'verifyText', args: ['No gusts'], vital: true },
  ]);
});
