import type { Change } from '../change';
import { projectsOf, settingOf } from '../playwright/config';
import { literal, type Site, type Value } from '../trace/value';
import { isRaised } from './amounts';
import { Pairing } from './pair-up';

export interface RaisedSetting {
  before: Value;
  after: Value;
  sites: (Site | undefined)[];
}

/** What the config of the base gives to a test in `file` that sets nothing itself. */
export function configured({ configs }: Change, file: string, path: string): Value | undefined {
  const nearest = configs.findLast(({ before }) =>
    file.startsWith(before.file.slice(0, before.file.lastIndexOf('/') + 1)),
  );
  return settingOf((nearest ?? configs[0])?.before.value, path);
}

/** Each project of a config in which a setting has grown. */
export function* raisedSettings(
  { configs }: Change,
  path: string,
  byDefault: number,
  zeroIsEndless: boolean,
): Iterable<RaisedSetting> {
  const usual = literal(byDefault);
  for (const config of configs) {
    const { pairs, after: added } = new Pairing(projectsOf(config.before), projectsOf(config.after))
      .by(({ name }) => name)
      .by(() => '');
    const versions = [
      ...[...pairs].map(([old, now]) => [old.setting(path), now.setting(path)]),
      ...[...added].map((project) => [settingOf(config.before.value, path), project.setting(path)]),
    ];
    for (const [before = usual, after = usual] of versions) {
      const sites = [after.site, { file: config.after.file, line: before.site?.line ?? 1, source: '' }];
      if (isRaised(before, after, { usual, zeroIsEndless })) yield { before, after, sites };
    }
  }
}
