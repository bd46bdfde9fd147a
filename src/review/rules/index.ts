import { changedAssertionLocator } from './changed-assertion-locator';
import { changedExpectedValue } from './changed-expected-value';
import { conditionalAssertion } from './conditional-assertion';
import { deletedTest } from './deleted-test';
import { forcedClick } from './forced-click';
import { loosenedAssertion } from './loosened-assertion';
import { raisedRetries } from './raised-retries';
import { raisedTimeout } from './raised-timeout';
import { removedAssertion } from './removed-assertion';
import type { Rule } from './rule';
import { skippedTest } from './skipped-test';
import { sleep } from './sleep';
import { swallowedAssertion } from './swallowed-assertion';
import { unawaitedAssertion } from './unawaited-assertion';
import { unreachableAssertion } from './unreachable-assertion';

export const RULES: Rule[] = [
  removedAssertion,
  loosenedAssertion,
  unawaitedAssertion,
  conditionalAssertion,
  swallowedAssertion,
  unreachableAssertion,
  changedExpectedValue,
  changedAssertionLocator,
  deletedTest,
  skippedTest,
  forcedClick,
  sleep,
  raisedTimeout,
  raisedRetries,
];
