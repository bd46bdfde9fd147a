import { show } from '../trace/show';
import { choicesOf, isNothing, NOTHING, type Value } from '../trace/value';

export interface Scale {
  /** What applies where nothing is set. */
  usual: Value;
  /** A timeout of 0 is none at all. */
  zeroIsEndless: boolean;
}

/** Whether a timeout or a count may now be larger, under any of its conditions. An unknown new amount may. */
export function isRaised(before: Value | undefined, after: Value | undefined, scale: Scale): boolean {
  const [old, now] = [amountsOf(before, scale), amountsOf(after, scale)];
  if (now.some((amount) => typeof amount === 'string' && !old.includes(amount))) return true;
  const [then, since] = [old, now].map((amounts) => amounts.filter((amount) => typeof amount === 'number')) as [
    number[],
    number[],
  ];
  if (since.length === 0) return false;
  if (then.length === 0) return true;
  return Math.max(...since) > Math.max(...then) || Math.min(...since) > Math.min(...then);
}

function amountsOf(value: Value | undefined, scale: Scale): (number | string)[] {
  return choicesOf(value ?? NOTHING).flatMap((choice) => {
    if (isNothing(choice)) return isNothing(scale.usual) ? 0 : amountsOf(scale.usual, { ...scale, usual: NOTHING });
    if (choice.kind === 'call' && ['Number', 'parseInt'].includes(show(choice.callee)))
      return amountsOf(choice.args[0], scale);
    if (choice.kind !== 'literal') return show(choice);
    return scale.zeroIsEndless && choice.value === 0 ? Infinity : Number(choice.value);
  });
}
