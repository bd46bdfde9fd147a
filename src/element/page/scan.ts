import type { Ref, ScanOptions, View } from '../view';
import { tidy } from '../words';
import { formElementOf, formOf } from './fields';
import { assignRows } from './lists';
import { nameOf, roleOf } from './roles';
import { ancestorsOf, refOf } from './tree';
import { Walk, type Found } from './walk';

function assignForms(found: Found[]): Element[] {
  const forms = new Set<Element>();
  const rows = new Set(found.flatMap(({ described, around }) => (described.inData ? around.rows.slice(0, 1) : [])));
  const holdsRows = new Set([...rows].flatMap(ancestorsOf));
  for (const { element, described } of found) {
    if (described.kind !== 'field') continue;
    const form = formElementOf(element, holdsRows);
    forms.add(form);
    described.form = refOf(form);
  }
  for (const { element, described } of found) {
    if (described.kind !== 'control') continue;
    const form = (element as HTMLButtonElement).form ?? ancestorsOf(element).find((at) => forms.has(at));
    described.form = form && forms.has(form) ? refOf(form) : undefined;
  }
  return [...forms];
}

function firstElementsIn({ hovers, found }: Walk): Ref[] {
  const waiting = new Set(hovers);
  if (!waiting.size) return [];
  const isFirst = (element: Element): boolean =>
    [element, ...ancestorsOf(element)].filter((at) => waiting.delete(at)).length > 0;
  return found.filter(({ element }) => isFirst(element)).map(({ described }) => described.ref);
}

export function storageDigest(): string {
  try {
    const text = JSON.stringify([
      Object.entries(localStorage).sort(),
      Object.entries(sessionStorage).sort(),
      document.cookie,
    ]);
    let hash = 0;
    for (let index = 0; index < text.length; index++) hash = (hash * 31 + text.charCodeAt(index)) | 0;
    return String(hash);
  } catch {
    return ''; // Sandboxed frames have no storage.
  }
}

function themeOf(): View['theme'] {
  for (const root of document.querySelectorAll('html, body')) {
    const css = root.localName;
    const named = [...root.attributes].find(({ name }) => /^data-.*(theme|mode|scheme)$/.test(name));
    if (named) return { css, attribute: named.name, value: named.value };
    const value = [...root.classList].find((name) => /\bdark\b/.test(name));
    if (value) return { css, attribute: 'class', value };
  }
  return undefined;
}

export function scanPage(options: ScanOptions): View {
  const walk = new Walk(new Set(options.knownLists));
  const lists = assignRows(walk, new RegExp(options.rowText, 'i'));
  const forms = assignForms(walk.found);
  return {
    url: location.href,
    title: tidy(document.title),
    elements: walk.found.map(({ described }) => described),
    lists,
    forms: forms.map(formOf),
    dialogs: walk.dialogs.map((dialog) => ({ ref: refOf(dialog), name: tidy(roleOf(dialog) ? nameOf(dialog) : '') })),
    hovers: firstElementsIn(walk),
    theme: themeOf(),
    storage: storageDigest(),
  };
}
