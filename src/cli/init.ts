import { appUrl, configuredUrl } from '../project/environment';
import { projectLayout, type Layout } from '../project/layout';
import { init, type InitResult } from '../workflow/init';
import { runCommand } from './command';
import type { OutputFlags } from './output';

export function initCommand(url: string | undefined, flags: OutputFlags): Promise<void> {
  return runCommand(flags, async ({ root, signal }) => {
    const typed = url ?? configuredUrl();
    const layout = projectLayout(root);
    const result = await init(layout, typed === undefined ? undefined : appUrl(typed), signal);
    return { data: { ...result, runCommand: layout.runCommand }, text: describe(result, layout) };
  });
}

function describe({ created, updated, kept }: InitResult, layout: Layout): string {
  return [
    ...Object.entries({ created, updated, kept }).flatMap(([verb, paths]) =>
      paths.map((path) => `${verb.padEnd(8)} ${path}`),
    ),
    '',
    ...(layout.beside ? [`Your Playwright config is untouched; this suite has its own, ${layout.config}.`] : []),
    'Generate tests:  npx achilles onboard <url>',
    `Run them:        ${layout.runCommand}`,
  ].join('\n');
}
