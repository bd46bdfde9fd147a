import type { Rule } from './rule';
import { quote, showAssertion } from './wording';

export const conditionalAssertion: Rule = {
  name: 'conditional-assertion',
  *check({ tests }) {
    for (const { after, newCondition } of tests.flatMap(({ kept }) => kept)) {
      if (!newCondition || after.flow.unreachable) continue;
      const { file, line, source } = newCondition.site;
      yield {
        sites: [after.site, newCondition.site, ...after.flow.via],
        message: `${showAssertion(after)} now depends on \`${quote(source)}\` at ${file}:${line}. Let it always run.`,
      };
    }
  },
};
