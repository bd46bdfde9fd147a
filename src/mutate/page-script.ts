import { readFileSync } from 'node:fs';
import type { PageOrder } from './page/order';

let pageScript: string | undefined;

/** The init scripts that carry out an order in the page. */
export function withPageScript(order: PageOrder): string[] {
  pageScript ??= readFileSync(require.resolve('#mutant-page'), 'utf8');
  return [`${pageScript}\nwindow.__achillesObey(${JSON.stringify(order)});`];
}
