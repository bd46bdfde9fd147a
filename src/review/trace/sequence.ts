import { given, withFlow, type Completion, type Exit, type Frame } from './frame';
import { allOf, not } from './operators';

/** Runs each item in turn. What follows a possible exit is conditional, and what follows a certain one unreachable. */
export function inSequence<Item>(
  items: Iterable<Item>,
  start: Frame,
  run: (item: Item, frame: Frame) => Completion,
): Completion {
  const total: Completion = { exits: [] };
  let frame = start;
  for (const item of items) {
    const { exits, ends } = run(item, frame);
    if (total.ends || exits.length === 0) continue;
    total.exits.push(...exits);
    total.ends = ends;
    frame = ends ? withFlow(frame, { unreachable: frame.flow.unreachable ?? ends }) : past(exits, frame);
  }
  return total;
}

/** What is left of a completion outside the statement that exits of this type leave. */
export function leaving({ exits, ends }: Completion, type: Exit['type']): Completion {
  const rest = exits.filter((exit) => exit.type !== type);
  return { exits: rest, ends: rest.length === exits.length ? ends : undefined };
}

function past(exits: Exit[], frame: Frame): Frame {
  const known = frame.flow.conditions.length;
  // A throw fails the test, so it hides nothing that follows.
  const flow = exits
    .filter(({ type }) => type !== 'throw')
    .reduce(
      (flow, { conditions, site }) => given(flow, not(allOf(conditions.slice(known).map(({ value }) => value))), site),
      frame.flow,
    );
  return { ...frame, flow };
}
