import type { Entries } from './entries';
import { literal, stringLiteral, textLiteral } from './literal';
import {
  argumentsOf,
  isAround,
  layersOf,
  stepsOf,
  type Argument,
  type Datum,
  type Plan,
  type Routine,
  type Step,
} from './plan';

const WIDTH = 120;

function refsInArgument(argument: Argument | undefined): string[] {
  if (Array.isArray(argument))
    return argument.flatMap((piece) => (typeof piece === 'string' ? [] : (piece.ref.split('.')[0] ?? '')));
  return typeof argument === 'object' ? Object.values(argument).flatMap(refsInArgument) : [];
}

/** The data that the steps use, in the order of first use. */
function refsIn(steps: Step[]): string[] {
  const args = steps.flatMap(layersOf).flatMap(argumentsOf);
  return [...new Set(args.flatMap((argument) => (isAround(argument) ? [] : refsInArgument(argument))))];
}

function call(step: Step, entries: Entries, indent: string, lead: string): string {
  const names = step.target ? entries.namesOf(step.target).map(stringLiteral) : [];
  const written = (around: (inner: Step) => string): string[] => [
    ...names,
    ...argumentsOf(step).map((argument) => (isAround(argument) ? around(argument.around) : literal(argument))),
  ];
  const inner = `${indent}  `;
  const args = written((wrapped) => `() => ${call(wrapped, entries, inner, '() => ')}`);
  const oneLine = `steps.${step.action}(${args.join(', ')})`;
  if (!oneLine.includes('\n') && indent.length + lead.length + oneLine.length < WIDTH) return oneLine;
  return `steps.${step.action}(\n${args.map((argument) => `${inner}${argument},\n`).join('')}${indent})`;
}

function routineCall({ routine, steps }: Routine): string {
  return `${routine}(${['steps', ...refsIn(steps)].join(', ')})`;
}

function statements(items: Plan['steps'], entries: Entries): string[] {
  return items.map((item) => `  await ${'routine' in item ? routineCall(item) : call(item, entries, '  ', 'await ')};`);
}

function routineSource({ routine, steps }: Routine, entries: Entries): string {
  const parameters = [
    'steps: Steps',
    ...refsIn(steps).map((ref) => `${ref}: ${ref === 'credentials' ? 'Credentials' : 'string'}`),
  ];
  return [
    `async function ${routine}(${parameters.join(', ')}): Promise<void> {`,
    ...statements(steps, entries),
    '}',
  ].join('\n');
}

function datumSource(datum: Datum): string {
  if ('unique' in datum) return `unique(${datum.unique && stringLiteral(datum.unique)})`;
  return 'like' in datum ? `uniqueLike(${stringLiteral(datum.like)})` : textLiteral(datum.text);
}

function testSource(plan: Plan, entries: Entries): string {
  const { title, cleanUp, writes } = plan;
  const refs = refsIn([...stepsOf(plan.steps), ...(cleanUp?.run.steps ?? [])]);
  const data = Object.entries(plan.data).filter(([name]) => refs.includes(name));
  const fixtures = {
    steps: true,
    credentials: refs.includes('credentials'),
    unique: data.some(([, datum]) => 'unique' in datum),
    uniqueLike: data.some(([, datum]) => 'like' in datum),
    cleanUp: !!cleanUp,
  };
  const used = Object.entries(fixtures).flatMap(([name, wanted]) => (wanted ? name : []));
  const arranging = [
    ...data.map(([name, datum]) => `  const ${name} = ${datumSource(datum)};`),
    ...(cleanUp
      ? [`  cleanUp(() => ${routineCall(cleanUp.run)}${cleanUp.when === 'failed' ? ", { when: 'failed' }" : ''});`]
      : []),
  ];
  return [
    `test(${stringLiteral(title)}, ${writes ? "{ tag: '@writes' }, " : ''}async ({ ${used.join(', ')} }) => {`,
    ...(arranging.length ? [...arranging, ''] : []),
    ...statements(plan.steps, entries),
    '});',
  ].join('\n');
}

/** Gives different routines of one name a name each. */
function withDistinctRoutines(plans: Plan[]): { plans: Plan[]; routines: Routine[] } {
  const routines = new Map<string, Routine>();
  const named = (routine: Routine): Routine => {
    const key = JSON.stringify(routine);
    const namesakes = [...routines.values()].filter(
      (other) => other.routine.replace(/\d+$/, '') === routine.routine,
    ).length;
    if (!routines.has(key))
      routines.set(key, { ...routine, routine: routine.routine + (namesakes ? namesakes + 1 : '') });
    return routines.get(key) ?? routine;
  };
  const renamed = plans.map((plan) => ({
    ...plan,
    steps: plan.steps.map((item) => ('routine' in item ? named(item) : item)),
    cleanUp: plan.cleanUp && { ...plan.cleanUp, run: named(plan.cleanUp.run) },
  }));
  return { plans: renamed, routines: [...routines.values()] };
}

export interface SpecOptions {
  /** The import path of the project's fixtures. */
  fixtures: string;
  entries: Entries;
  /** Signs in, for an app whose session cannot be saved. */
  beforeEach?: Step[];
}

/** The source of one spec file. Its plans either all start signed out, or none does. */
export function specSource(all: Plan[], { fixtures, entries, beforeEach }: SpecOptions): string {
  const { plans, routines } = withDistinctRoutines(all);
  const signedOut = plans.some((plan) => plan.signedOut);
  const types = [
    ...(routines.some(({ steps }) => refsIn(steps).includes('credentials')) ? ['type Credentials'] : []),
    ...(routines.length ? ['type Steps'] : []),
  ];
  const hook =
    beforeEach && !signedOut
      ? [['test.beforeEach(async ({ steps, credentials }) => {', ...statements(beforeEach, entries), '});'].join('\n')]
      : [];
  return `${[
    `import { ${[...(signedOut ? ['SIGNED_OUT'] : []), 'test', ...types].join(', ')} } from ${stringLiteral(fixtures)};`,
    ...(signedOut ? ['test.use({ storageState: SIGNED_OUT });'] : []),
    ...routines.map((routine) => routineSource(routine, entries)),
    ...hook,
    ...plans.map((plan) => testSource(plan, entries)),
  ].join('\n\n')}\n`;
}

/** The source of the setup project, which signs in once and saves the session. */
export function setupSource(steps: Step[], { fixtures, entries }: SpecOptions): string {
  const signsIn = refsIn(steps).includes('credentials');
  return [
    `import { SIGN_IN_STATE, test as setup } from ${stringLiteral(fixtures)};`,
    '',
    `setup('${signsIn ? 'sign in' : 'answer the cookie banner'}', async ({ page, steps${signsIn ? ', credentials' : ''} }) => {`,
    ...statements(steps, entries),
    '  await page.context().storageState({ path: SIGN_IN_STATE, indexedDB: true });',
    '});',
    '',
  ].join('\n');
}
