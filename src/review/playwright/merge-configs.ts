import { object, type Value } from '../trace/value';

/** What `defineConfig` returns. */
export function mergeConfigs(configs: Value[]): Value {
  const [only] = configs;
  if (only && configs.length === 1) return only;
  const merged = object([], only?.site);
  for (const [name, value] of configs.flatMap((config) => (config.kind === 'object' ? [...config.fields] : []))) {
    const earlier = merged.fields.get(name);
    merged.fields.set(
      name,
      earlier?.kind === 'object' && value.kind === 'object' ? mergeConfigs([earlier, value]) : value,
    );
  }
  return merged;
}
