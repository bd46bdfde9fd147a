import type { LeftBehind, Screen, Skipped } from '../explore/app-map';
import type { Finding } from '../findings/finding';

export interface OnboardResult {
  screens: { name: string; url: string; kind: Screen['kind'] }[];
  /** The tests that this run wrote, and those of its journeys that the suite had already. */
  tests: { title: string; file: string; writes: boolean; isNew: boolean }[];
  skipped: Skipped[];
  findings: Finding[];
  leftBehind: LeftBehind[];
  journeyMap: string;
  runCommand: string;
}
