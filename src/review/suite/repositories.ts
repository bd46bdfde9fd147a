import { posix } from 'node:path';
import { parseJson } from '../../project/json';
import { parseRepository, type RepositoryPage } from '../../repository/file';
import type { Sources } from './sources';

export interface FoundPage {
  file: string;
  text: string;
  page: RepositoryPage;
}

export function isRepository(path: string, text = ''): boolean {
  return path.endsWith('.json') && /"elementName"/i.test(text) && /"pages"/i.test(text);
}

export function pagesIn(file: string, text = ''): RepositoryPage[] {
  if (!isRepository(file, text)) return [];
  try {
    return parseRepository(text, file).pages;
  } catch {
    // A suite on another library of steps may use keys that ours refuses.
    const { pages } = parseJson(text, file) as { pages?: (RepositoryPage | null)[] };
    return Array.isArray(pages) ? pages.flatMap((page) => (Array.isArray(page?.elements) ? page : [])) : [];
  }
}

export type PageFinder = (name: string, spec: string, declaredPath?: string) => FoundPage | undefined;

/** Finds a page in the repository that the fixtures declare, else in the one nearest to the spec. */
export function pageFinder({ files }: Sources): PageFinder {
  let pages: FoundPage[] | undefined;
  return (name, spec, declaredPath) => {
    pages ??= [...files].flatMap(([file, text]) => pagesIn(file, text).map((page) => ({ file, text, page })));
    const fit = ({ file }: FoundPage): number =>
      (declaredPath && file.endsWith(posix.normalize(declaredPath)) ? 1000 : 0) -
      posix.relative(`/${spec}`, `/${file}`).split('/').length;
    return pages.filter(({ page }) => page.name === name).sort((a, b) => fit(b) - fit(a))[0];
  };
}
