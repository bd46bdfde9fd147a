import type { Rule } from './rule';

export const deletedTest: Rule = {
  name: 'deleted-test',
  *check({ deleted }) {
    for (const { site, titles, file } of deleted) {
      yield {
        sites: [site, { file, line: 1, source: '' }],
        message: `The test "${titles.join(' › ')}" is gone. Put it back.`,
      };
    }
  },
};
