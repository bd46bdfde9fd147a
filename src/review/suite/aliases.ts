import { posix } from 'node:path';
import { parse } from 'jsonc-parser';

/** A name for imports that a tsconfig or a package.json defines. Both parts may hold one `*`. */
export interface Alias {
  pattern: string;
  target: string;
  /** Where it is defined. */
  folder: string;
}

interface Manifest {
  compilerOptions?: { baseUrl?: unknown; paths?: object };
  imports?: object;
}

export function definesAliases(path: string): boolean {
  return /^([tj]sconfig.*|package)\.json$/.test(posix.basename(path));
}

export function readAliases(files: ReadonlyMap<string, string>): Alias[] {
  return [...files].flatMap(([path, text]) => {
    if (!definesAliases(path)) return [];
    const { compilerOptions, imports } = (parse(text) ?? {}) as Manifest;
    const folder = posix.dirname(path);
    const baseUrl = typeof compilerOptions?.baseUrl === 'string' ? compilerOptions.baseUrl : undefined;
    const patterns = { ...imports, ...compilerOptions?.paths, ...(baseUrl !== undefined && { '*': '*' }) };
    return Object.entries(patterns).flatMap(([pattern, targets]) =>
      [targets]
        .flat()
        .filter((target) => typeof target === 'string')
        .map((target) => ({ pattern, folder, target: posix.join(folder, baseUrl ?? '.', target) })),
    );
  });
}

/** The paths that `specifier` may stand for, those of the nearest definition first. */
export function expandAliases(aliases: Alias[], specifier: string, from: string): string[] {
  const nearness = ({ folder }: Alias): number =>
    from.startsWith(`${folder}/`) ? folder.length : -Number(folder !== '.');
  return aliases
    .toSorted((a, b) => nearness(b) - nearness(a))
    .flatMap(({ pattern, target }) => {
      const [start = '', end] = pattern.split('*');
      if (end === undefined) return specifier === pattern ? target : [];
      if (!specifier.startsWith(start) || !specifier.endsWith(end)) return [];
      return target.split('*').join(specifier.slice(start.length, specifier.length - end.length));
    });
}
