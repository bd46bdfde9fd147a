import { showClaim } from '../playwright/claim';
import type { Event, TracedTest } from '../playwright/traced-test';
import { show, showAll } from '../trace/show';
import { Pairing } from './pair-up';

// The share of what a test did that another must do, to count as that test under a new title.
const SAME_TEST = 0.5;

export function pairTests(before: TracedTest[], after: TracedTest[]): Pairing<TracedTest> {
  const title = ({ titles }: TracedTest): string => titles.join(' › ');
  const body = ({ events }: TracedTest): string => events.map(showEvent).join('\n');
  return new Pairing(before, after)
    .by((test) => `${test.file} ${title(test)}`)
    .by((test) => `${title(test)} ${body(test)}`)
    .by(body)
    .by(title)
    .by(() => '', mostAlike);
}

function mostAlike(old: TracedTest, candidates: TracedTest[]): TracedTest | undefined {
  const done = old.events.map(showEvent);
  const scored = candidates.map((test) => {
    const kept = new Set(test.events.map(showEvent));
    const share = done.filter((event) => kept.has(event)).length / (done.length || 1);
    return { test, score: share + (test.titles.at(-1) === old.titles.at(-1) ? SAME_TEST : 0) };
  });
  return scored.filter(({ score }) => score >= SAME_TEST).sort((a, b) => b.score - a.score)[0]?.test;
}

function showEvent(event: Event): string {
  if (event.kind === 'action') return `${event.name}(${showAll(event.args)})`;
  return `${show(event.claim.subject)} ${showClaim(event.claim)}`;
}
