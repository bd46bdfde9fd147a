/** Keys from the top of a JSON value. `[]` stands for every item of a list. */
export type JsonPath = string[];

const ITEMS = '[]';
const DEEPEST = 6;

/** The values at each path, by the path as JSON. */
export function valuesByPath(json: unknown): Map<string, unknown[]> {
  const found = new Map<string, unknown[]>();
  const visit = (value: unknown, path: JsonPath): void => {
    const key = JSON.stringify(path);
    const values = found.get(key) ?? [];
    found.set(key, values);
    values.push(value);
    if (!value || typeof value !== 'object' || path.length >= DEEPEST) return;
    for (const [name, item] of Object.entries(value)) visit(item, [...path, Array.isArray(value) ? ITEMS : name]);
  };
  visit(json, []);
  return found;
}

export function changedAt(value: unknown, [key, ...rest]: JsonPath, change: (value: unknown) => unknown): unknown {
  if (key === undefined) return change(value);
  if (Array.isArray(value)) return key === ITEMS ? value.map((item) => changedAt(item, rest, change)) : value;
  if (!value || typeof value !== 'object' || !Object.hasOwn(value, key)) return value;
  return { ...value, [key]: changedAt(Reflect.get(value, key), rest, change) };
}

/** The body with a change at the path, or nothing if that changes nothing. */
export function changedBody(json: unknown, path: JsonPath, change: (value: unknown) => unknown): string | undefined {
  const changed = JSON.stringify(changedAt(json, path, change));
  return changed === JSON.stringify(json) ? undefined : changed;
}

export function shownPath(path: JsonPath): string {
  return path.join('.').replaceAll(`.${ITEMS}`, ITEMS);
}

export function isInList(path: JsonPath): boolean {
  return path.includes(ITEMS);
}
