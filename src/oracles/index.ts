import { localUrl } from '../element/route';
import type { Finding } from '../findings/finding';
import { brokenLink } from './broken-link';
import { leakedValue } from './leaked-value';
import type { Observation } from './oracle';
import { serverError } from './server-error';
import { uncaughtException } from './uncaught-exception';

const ORACLES = [serverError, brokenLink, uncaughtException, leakedValue];

export function findingsIn(observation: Observation): Finding[] {
  const url = localUrl(observation.view.url);
  return ORACLES.flatMap((oracle) => oracle.check(observation).map((seen) => ({ oracle: oracle.name, url, ...seen })));
}
