import { headline, type Look } from '../element/look';
import type { Guard } from '../guard/guard';

/** Tells the guard which ids the page shows for the records that this journey has created. */
export async function learnOwnIds({ own, intent }: Guard, seen: Look): Promise<void> {
  const { view } = seen;
  if (!own.any) return own.noteEarlier([view.url, ...view.elements.flatMap(({ href }) => href ?? [])]);
  const marked = view.elements.filter(({ text, field }) =>
    own.mentionedIn(`${text} ${field?.options ? '' : field?.value}`),
  );
  for (const { href } of marked) if (href) own.noteUrl(href);
  for (const { ref } of view.lists.flatMap((list) => list.rows).filter((row) => own.mentionedIn(row.text))) {
    const identity = await seen
      .frameOf(ref)
      .evaluate((row) => window.__achilles?.identityOf(row), ref)
      .catch(() => undefined);
    if (identity) own.noteRow(identity);
  }
  if (marked.some((at) => at === headline(view) || (at.field && intent === 'own'))) own.noteUrl(view.url);
}
