import { posix } from 'node:path';
import picomatch from 'picomatch';
import { show } from '../trace/show';
import { choicesOf, field, isNothing, NOTHING, object, stringOf, type Value } from '../trace/value';
import type { TracedTest } from './traced-test';

const DEFAULT_MATCH = '**/*.@(spec|test).?(c|m)[jt]s?(x)';

export const FILTERS = ['testDir', 'testMatch', 'testIgnore', 'grep', 'grepInvert'];

export interface Config {
  file: string;
  value: Value;
}

export interface Project {
  name: string;
  /** A setting such as `use.actionTimeout`: the project's own, else the config's. */
  setting: (path: string) => Value | undefined;
}

export function settingOf(value: Value | undefined, path: string): Value | undefined {
  return path.split('.').reduce(field, value);
}

export function projectsOf({ value }: Config): Project[] {
  const listed = itemsOf(field(value, 'projects'));
  return (listed.length > 0 ? listed : [object()]).map((project) => ({
    name: show(field(project, 'name') ?? NOTHING),
    setting: (path) => settingOf(project, path) ?? settingOf(value, path),
  }));
}

/** Everything that a setting may hold, whichever way its conditions go. */
export function itemsOf(value?: Value): Value[] {
  return choicesOf(value ?? NOTHING).flatMap((choice) => {
    if (choice.kind === 'array') return choice.items.flatMap(itemsOf);
    if (choice.kind === 'operation' && choice.operator === '...') return itemsOf(choice.operands[0]);
    return isNothing(choice) ? [] : [choice];
  });
}

export function showFilters(config: Config): string {
  return projectsOf(config)
    .map(({ setting }) => FILTERS.map((name) => show(setting(name) ?? NOTHING)).join())
    .join();
}

/** The setting that keeps a project from running the test, under some condition or always. */
export function excludingSetting({ file }: Config, { name, setting }: Project, test: TracedTest): string | undefined {
  const path = `/${test.file}`;
  const title = [name, posix.basename(test.file), ...test.titles, ...test.tags].join(' ');
  const always = (key: string, holds: (choice: Value) => boolean): boolean =>
    choicesOf(setting(key) ?? NOTHING).every(holds);
  const fits = (patterns: Value, text: string): (boolean | undefined)[] =>
    itemsOf(patterns).map((pattern) => matches(pattern, text));
  const admits = (patterns: Value, text: string): boolean => fits(patterns, text).some((fit) => fit !== false);
  const admitting: Record<string, (choice: Value) => boolean> = {
    testDir: (folder) => path.startsWith(posix.join('/', posix.dirname(file), folderOf(folder), '/')),
    testMatch: (patterns) => (isNothing(patterns) ? matchesGlob(DEFAULT_MATCH, path) : admits(patterns, path)),
    testIgnore: (patterns) => !fits(patterns, path).includes(true),
    grep: (patterns) => isNothing(patterns) || admits(patterns, title),
    grepInvert: (patterns) => !fits(patterns, title).includes(true),
  };
  return Object.entries(admitting).find(([key, holds]) => !always(key, holds))?.[0];
}

/** Of `path.join(__dirname, 'e2e')` and the like, the texts say where. */
function folderOf(value: Value): string {
  return value.kind === 'call' ? posix.join('.', ...value.args.map(folderOf)) : (stringOf(value) ?? '.');
}

/** Undefined for a pattern that only running the config would give. */
export function matches(pattern: Value, text: string): boolean | undefined {
  const glob = stringOf(pattern);
  try {
    if (pattern.kind === 'regex') return new RegExp(pattern.pattern, pattern.flags).test(text);
    return glob === undefined ? undefined : matchesGlob(glob, text);
  } catch {
    return undefined;
  }
}

const globs = new Map<string, (path: string) => boolean>();

function matchesGlob(glob: string, path: string): boolean {
  const fits = globs.get(glob) ?? picomatch(glob.startsWith('**/') ? glob : `**/${glob}`, { nocase: true, dot: true });
  globs.set(glob, fits);
  return fits(path.slice(1));
}
