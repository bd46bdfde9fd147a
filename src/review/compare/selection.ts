import type { Change, ConfigChange } from '../change';
import { excludingSetting, itemsOf, matches, projectsOf, settingOf, type Config } from '../playwright/config';
import type { TracedTest } from '../playwright/traced-test';
import { show } from '../trace/show';
import { NOTHING, type Site, type Value } from '../trace/value';

export interface Deselection {
  sites: (Site | undefined)[];
  message: string;
}

/** What keeps Playwright from picking up tests that it ran: a filter in the config, or a test's new name or place. */
export function* deselections({ configs, tests }: Change): Iterable<Deselection> {
  const none = { file: 'playwright.config.ts', value: NOTHING };
  for (const config of configs.length > 0 ? configs : [{ before: none, after: none }]) {
    const filters = [...newFilters(config)];
    for (const [name, value] of filters) {
      yield {
        sites: [value.site, top(config.after)],
        message: `The config's new ${name}, ${show(value)}, can keep tests from running.`,
      };
    }
    if (filters.length > 0) continue;
    for (const { before, after } of tests) {
      if (!before || after.uncalled || runsOf(config.after, after) >= runsOf(config.before, before)) continue;
      const ran = projectsOf(config.before)
        .filter((project) => !excludingSetting(config.before, project, before))
        .map(({ name }) => name);
      const project = projectsOf(config.after).find(
        (each) => ran.includes(each.name) && excludingSetting(config.after, each, after),
      );
      const setting = project && excludingSetting(config.after, project, after);
      const cause = setting ? `the config's ${setting}` : "the config's projects";
      yield {
        sites: [setting ? project.setting(setting)?.site : undefined, top(config.after), after.site],
        message: `Tests in ${after.file} are now left out by ${cause}.`,
      };
    }
  }
}

function runsOf(config: Config, test: TracedTest): number {
  return projectsOf(config).filter((project) => !excludingSetting(config, project, test)).length;
}

/** A filter of titles exists to leave tests out, and one of files that cannot be read may. */
function* newFilters({ before, after }: ConfigChange): Iterable<[name: string, value: Value]> {
  const known = projectsOf(before);
  const kept = projectsOf(after).filter(({ name }) => known.some((old) => old.name === name));
  for (const name of ['grepInvert', 'grep', 'shard', 'testIgnore', 'testMatch']) {
    const old = known.flatMap(({ setting }) => itemsOf(setting(name))).map(show);
    const values = [settingOf(after.value, name), ...kept.map(({ setting }) => setting(name))].flatMap(itemsOf);
    // A `grep` that was there may have been widened, which the tests that it selects will show.
    const alwaysCounts = name === 'shard' || (name.startsWith('grep') && old.length === 0);
    for (const value of values) {
      if (!old.includes(show(value)) && (alwaysCounts || matches(value, '') === undefined)) yield [name, value];
    }
  }
}

function top({ file }: Config): Site {
  return { file, line: 1, source: '' };
}
