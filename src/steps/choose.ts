import { AchillesError } from '../project/errors';

/** Specs are not type-checked when they run, so a mistyped choice must not pass for another. */
export function choose<T>(what: string, choice: string, choices: Record<string, T>): T {
  if (Object.hasOwn(choices, choice)) return choices[choice] as T;
  const remedy = `Use one of: ${Object.keys(choices).join(', ')}.`;
  throw new AchillesError('BAD_ARGUMENT', `Unknown ${what} ${JSON.stringify(choice)}.`, remedy);
}
