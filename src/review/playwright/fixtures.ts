import { choose } from '../trace/operators';
import { settle } from '../trace/promises';
import { field, native, NOTHING, START, truthOf, unknown, type Site, type Value } from '../trace/value';
import type { Recording } from './traced-test';

export interface Fixture {
  name: string;
  definition: Value;
  options?: Value;
}

export function fixturesIn(definitions?: Value): Fixture[] {
  if (definitions?.kind !== 'object') return [];
  return [...definitions.fields].map(([name, value]) => {
    const [definition = NOTHING, options] =
      value.kind === 'array' && value.items[1]?.kind === 'object' ? value.items : [value];
    return { name, definition, options };
  });
}

/** The first argument of a test. It sets up the automatic fixtures at once, and the others when they are asked for. */
export function setUpFixtures(recording: Recording, fixtures: Fixture[], info: Value, site: Site): Value {
  const made = new Map<Fixture, Value>();
  const valueOf = (name: string, asking?: Fixture): Value => {
    // A fixture that asks for its own name gets the one that it overrides.
    const candidates = asking?.name === name ? fixtures.slice(0, fixtures.indexOf(asking)) : fixtures;
    const fixture = candidates.findLast((each) => each.name === name);
    if (!fixture) return unknown(name);
    const { definition, options } = fixture;
    // The config may set an option, so its default decides no branch.
    if (definition.kind !== 'function')
      return field(options, 'option') ? choose(unknown(`${name} is set`), unknown(name), definition) : definition;
    if (!made.has(fixture)) {
      made.set(fixture, unknown(name));
      const use = native('use', ({ args: [value = NOTHING] }) => {
        made.set(fixture, value);
        return NOTHING;
      });
      if (options)
        recording.events.push({
          kind: 'action',
          name: 'test.extend',
          args: [options],
          site: options.site ?? site,
          flow: START,
        });
      settle(recording.tracer.call(definition, { args: [asSeenBy(fixture), use, info], site, flow: START }), START);
    }
    return made.get(fixture) ?? NOTHING;
  };
  const asSeenBy = (asking?: Fixture): Value => ({
    kind: 'native',
    name: 'fixtures',
    member: (name) => valueOf(name, asking),
  });
  for (const { name, options } of fixtures) if (truthOf(field(options, 'auto') ?? NOTHING)) valueOf(name);
  return asSeenBy();
}
