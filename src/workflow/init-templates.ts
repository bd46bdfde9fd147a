import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';
import type { Layout } from '../project/layout';

const TEMPLATES = join(dirname(createRequire(__filename).resolve('achilles-qa/package.json')), 'templates');
const URL_PLACEHOLDER = '{{url}}';

export function fixturesSource(layout: Layout): string {
  return render('fixtures.ts', layout);
}

export function setupSource(layout: Layout): string {
  return render('playwright.setup.ts', layout);
}

export function configSource(layout: Layout, url: URL): string {
  return configAroundUrl(layout).join(url.href.replace(/['\\]/g, '\\$&'));
}

/** Whether `source` is what `configSource` gives for some URL. */
export function isUneditedConfig(source: string, layout: Layout): boolean {
  const [before = '', after = ''] = configAroundUrl(layout);
  const between = source.slice(before.length, -after.length);
  return source === before + between + after && /^([^'\\\n]|\\.)*$/.test(between);
}

function configAroundUrl(layout: Layout): string[] {
  return render('playwright.config.ts', layout).split(URL_PLACEHOLDER);
}

function render(template: string, { testDir, repository, specSuffix, signInState, setup }: Layout): string {
  const values = { testDir, repository, specSuffix, signInState, setupName: posix.basename(setup) };
  return Object.entries(values).reduce(
    (source, [name, value]) => source.replaceAll(`{{${name}}}`, value),
    readFileSync(join(TEMPLATES, template), 'utf8'),
  );
}
