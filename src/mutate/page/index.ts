import { applyOnTouch } from './dom-fault';
import type { PageNote } from './order';
import { serveChangedScripts } from './probes';

const told = new Set<string>();

function applied(id = ''): void {
  if (!told.has(id)) window.__achillesRun.note({ applied: id } satisfies PageNote);
  told.add(id);
}

window.__achillesObey = ({ dom, scripts }) => {
  if (dom) applyOnTouch(dom, applied);
  if (scripts) serveChangedScripts(applied);
};
