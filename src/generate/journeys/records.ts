import { plural } from 'pluralize';
import { pascalCase } from '../../element/names';
import type { RecordKind } from '../../explore/app-map';
import type { Plan, Routine, Step } from '../../plan/plan';
import { groupBy } from '../../project/group-by';
import { vital, withArticle, type Journey } from './journey';

const REFRESH: Step = { action: 'refresh' };

/** Going to another hash of the open page loads nothing, so a reload follows. */
function loading(find: Step[]): Step[] {
  const [first, ...rest] = find;
  return first && JSON.stringify(first.args).includes('#') ? [first, REFRESH, ...rest] : find;
}

function plansFor(kind: RecordKind): Plan[] {
  const { noun, onServer, find, landsThere, holder, edit, remove } = kind;
  const one = withArticle(noun);
  const area = kind.screen.title.toLowerCase().includes(plural(noun)) ? kind.screen.title : plural(noun);
  const shown = vital(kind.shown);
  const create: Routine = {
    routine: `create${pascalCase(noun)}`,
    steps: [...kind.create.steps, ...kind.create.checks],
  };
  const deleting = remove && {
    routine: `delete${pascalCase(noun)}`,
    steps: [...loading(find ?? []), ...remove.steps],
  };

  const reload = !find ? [] : onServer ? loading(find) : [REFRESH];
  const atHome = [create, ...(landsThere ? [] : loading(find ?? []))];
  /** Checks at once where the page shows the result, and always after loading it again. */
  const lasting = (checks: Step[], atOnce: boolean): Step[] => [
    ...(atOnce || !find ? checks : []),
    ...(find ? [...reload, ...checks] : []),
  ];
  const plan = (title: string, steps: Plan['steps'], when: 'always' | 'failed' = 'always'): Plan => ({
    title,
    area,
    data: kind.data,
    steps,
    writes: onServer,
    cleanUp: onServer && deleting ? { run: deleting, when } : undefined,
  });

  const plans = [
    holder
      ? plan(`creates ${one}${find ? ' that is still there after a reload' : ''}`, [
          ...atHome,
          ...shown,
          ...(find && (landsThere || !onServer) ? [REFRESH, ...shown] : []),
        ])
      : plan(`submits ${one}`, [...kind.create.steps, ...kind.create.checks]),
  ];
  // Each further test would leave one more record behind where the app cannot delete them.
  const repeatable = !onServer || !!deleting;
  if (edit) {
    const edited = [...atHome, ...edit.steps, ...edit.checks, ...lasting(vital(edit.shown), !onServer)];
    if (repeatable) plans.push(plan(`edits ${one}`, edited));
    else plans[0] = plan(`creates ${one} and edits it`, edited);
  }
  if (kind.litters) plans.length = 0;
  if (edit?.cancel && holder) {
    const unchanged: Step[] = [{ action: 'verifyAbsence', ...holder, row: [{ ref: 'renamed' }] }];
    plans.push(
      plan(`cancels an edit of ${one} with Escape`, [
        ...atHome,
        ...edit.cancel,
        ...vital([...edit.checks, ...unchanged]),
        ...shown,
      ]),
    );
  }
  for (const { label, steps, checks, filters } of repeatable ? kind.toggles : []) {
    const marked = /^(complete|completed|done|toggle|checked|)$/i.test(label) ? 'as completed' : `with "${label}"`;
    plans.push(
      plan(`marks ${one} ${marked}`, [
        ...atHome,
        ...steps,
        ...vital(checks.slice(0, 1)),
        ...checks.slice(1),
        ...(find ? [...reload, ...checks.slice(0, 1)] : []),
      ]),
    );
    for (const filter of filters) {
      const title = `filters by "${filter.label}", which ${filter.hides ? 'hides' : 'shows'} ${one} marked ${marked}`;
      plans.push(plan(title, [...atHome, ...steps, ...checks.slice(0, 1), ...filter.steps, ...vital(filter.checks)]));
    }
  }
  if (remove && deleting && holder) {
    const gone = vital([{ action: 'verifyAbsence', ...holder }]);
    const afterReload = holder.row && find ? [...reload, ...remove.loaded, ...gone] : [];
    const steps = onServer
      ? [create, deleting, ...remove.checks, ...afterReload]
      : [...atHome, ...remove.steps, ...remove.checks, ...gone, ...afterReload];
    plans.push(plan(`deletes ${one}`, steps, 'failed'));
    if (remove.cancel)
      plans.push(
        plan(`keeps ${one} when its deletion is cancelled`, [...atHome, ...remove.cancel, ...lasting(shown, false)]),
      );
  }
  for (const { input, steps, checks, data } of kind.refusals) {
    const refused = plan(
      `cannot create ${one} with ${input}`,
      [...steps, ...vital(checks.slice(0, 1)), ...checks.slice(1)],
      'failed',
    );
    // Should the app accept it one day, a marked record can be found and removed.
    plans.push({ ...refused, refused: true, data, cleanUp: data.name && refused.cleanUp });
  }
  return plans;
}

/** Create, see after a reload, edit, mark, delete, and input that is refused. */
export const records: Journey = (map) => {
  const kinds = groupBy(map.records, ({ noun, screen }) => `${noun} ${screen.page}`);
  return [...kinds.values()].flatMap(([kind]) => (kind ? plansFor(kind) : []));
};
