import { applyOnTouch } from './dom-fault';
import type { PageNote } from './order';
import { serveChangedScripts } from './probes';

let told = false;

function applied(): void {
  if (!told) window.__achillesRun.note('applied' satisfies PageNote);
  told = true;
}

window.__achillesObey = ({ dom, scripts }) => {
  if (dom) applyOnTouch(dom, applied);
  if (scripts) serveChangedScripts(applied);
};
