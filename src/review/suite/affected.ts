import { posix } from 'node:path';
import { isCode } from '../../project/parse-code';
import { hasSpecName } from './membership';
import type { Sources } from './sources';

// Beyond this, searching every file for each word takes longer than parsing it.
const MOST_WORDS = 100;

/** The changed files, the code that holds one of `mentions`, and whatever imports any of these. */
export function affectedFiles(sources: Sources, changed: string[], mentions: string[]): Set<string> {
  const code = [...sources.files].filter(([path]) => isCode(path));
  const mentioning = code.filter(([, text]) => mentions.some((word) => text.includes(word))).map(([path]) => path);
  const affected = new Set([...changed, ...mentioning]);
  // Playwright lets no spec import another.
  for (let wave = [...affected]; (wave = wave.filter((path) => !hasSpecName(path))).length > 0;) {
    const words = [...new Set(wave.flatMap((path) => wordsThatImport(path, sources)))];
    wave = code
      .filter(
        ([path, text]) =>
          !affected.has(path) && (words.length > MOST_WORDS || words.some((word) => text.includes(word))),
      )
      .map(([path]) => path)
      .filter((path) =>
        sources.imports(path).some(({ specifier }) => affected.has(sources.resolve(specifier, path) ?? '')),
      );
    for (const path of wave) affected.add(path);
  }
  return affected;
}

/** Any import of the file holds one of these, so a file with none need not be parsed. */
function wordsThatImport(path: string, { aliases }: Sources): string[] {
  const { name, dir } = posix.parse(path);
  const fixedAliases = aliases
    .filter(({ target }) => !target.includes('*'))
    .map(({ pattern }) => pattern.replace('*', ''));
  const asFolder = name === 'index' ? [posix.basename(dir), ".'", '."', "./'", './"'] : [];
  return [name, ...asFolder, ...fixedAliases];
}
