import { groupBy } from '../project/group-by';
import { inLanes, type Lane } from '../runner/lane';
import type { Ledger } from './ledger';
import type { Fault, Mutant } from './mutant';
import type { Subject } from './subject';
import type { Trial } from './trial';
import type { Meeting } from './verdict';

const LARGEST_GROUP = 8;

interface Judging {
  ledger: Ledger;
  open(mutant: Mutant): Meeting[];
  run(mutant: Pick<Mutant, 'id' | 'fault'>, subject: Subject, lane: Lane): Promise<Trial>;
  try(mutant: Mutant, subject: Subject, lane: Lane): Promise<void>;
}

/** Groups in which no two mutants clash. */
export function groupsOf<T extends Pick<Mutant, 'clashesOn'>>(mutants: T[]): T[][] {
  const groups: T[][] = [];
  for (const mutant of mutants) {
    const fits = (group: T[]): boolean =>
      group.length < LARGEST_GROUP && group.every(({ clashesOn }) => clashesOn !== mutant.clashesOn);
    const group = groups.find(fits);
    if (group) group.push(mutant);
    else groups.push([mutant]);
  }
  return groups;
}

function faultOfAll(mutants: Mutant[]): Fault {
  const scripts = mutants.filter(({ together }) => together);
  const inScripts = scripts[0]?.together?.(scripts);
  const inResponses = mutants
    .filter(({ together }) => !together)
    .map((mutant) => ({ id: mutant.id, fault: mutant.fault() }));
  const faults = [...inResponses, ...(inScripts ? [{ id: undefined, fault: inScripts }] : [])];
  const applied = new Set<string>();
  return {
    job: inScripts?.job,
    proof: 'response',
    applied,
    get madeUp() {
      return faults.flatMap(({ fault }) => fault.madeUp ?? []);
    },
    request: (released) => (faults.some(({ fault }) => fault.request?.(released)) ? 'read' : undefined),
    async response(released, original) {
      let response = original;
      for (const { id, fault } of faults) {
        const changed = id && !fault.request?.(released) ? undefined : await fault.response?.(released, response);
        if (changed && id) applied.add(id);
        response = changed ?? response;
      }
      return response === original ? undefined : response;
    },
  };
}

/**
 * A survivor has to get past every test that meets it, which is most of a run's work. So the likely ones meet a test
 * together. A pass counts for each that is proven to have applied. A failure counts for none: the group is halved.
 */
export async function runTogether(
  judge: Judging,
  lanes: Lane[],
  mutants: Mutant[],
  deadline: number,
  onJudged: () => void,
): Promise<void> {
  const waiting = mutants.filter((mutant) => mutant.clashesOn !== undefined && judge.open(mutant).length);
  const bySubject = groupBy(
    waiting.flatMap((mutant) => judge.open(mutant).map(({ subject }) => ({ mutant, subject }))),
    ({ subject }) => subject,
  );
  const meet = async (given: Mutant[], subject: Subject, lane: Lane): Promise<void> => {
    const group = given.filter((mutant) => judge.open(mutant).some((meeting) => meeting.subject === subject));
    const [first] = group;
    if (!first || Date.now() >= deadline) return;
    if (group.length === 1) return judge.try(first, subject, lane);
    const { failure, appliedIds } = await judge.run(
      { id: `${group.length} together`, fault: () => faultOfAll(group) },
      subject,
      lane,
    );
    const proven = failure ? [] : group.filter(({ id }) => appliedIds.has(id));
    for (const mutant of proven) judge.ledger.record(mutant, subject, { result: 'passed', applied: true });
    const rest = group.filter((mutant) => !proven.includes(mutant));
    const half = Math.ceil(rest.length / 2);
    for (const part of proven.length ? [rest] : [rest.slice(0, half), rest.slice(half)])
      await meet(part, subject, lane);
  };
  await inLanes(lanes, bySubject, async ([subject, pairs], lane) => {
    for (const group of groupsOf(pairs.map(({ mutant }) => mutant).filter((mutant) => judge.open(mutant).length)))
      await meet(group, subject, lane);
  });
  for (const mutant of waiting) if (!judge.open(mutant).length) onJudged();
}
