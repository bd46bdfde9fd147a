import { promise } from '../trace/promises';
import { methodCall, unknown, without, type Call, type Value } from '../trace/value';
import { READINGS } from './claim';

const REQUESTS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'fetch'];

export const INPUT =
  /^(click|dblclick|doubleClick|tap|fill|clear|check|uncheck|setChecked|press|pressSequentially|type|hover|selectOption|setInputFiles|dragTo|dragAndDrop)$/;

export function resultOfCall(callee: Value, receiver: Value | undefined, name: string, { args, site }: Call): Value {
  // How long a call may take, and what it types or sends, is not what an assertion checks of its result.
  const kept = args.map((arg) => without(arg, 'timeout')).filter((arg) => arg.kind !== 'object' || arg.fields.size > 0);
  if (!receiver) return { kind: 'call', callee, args: kept, site };
  if (INPUT.test(name)) return unknown(`the result of ${name}`);
  if (REQUESTS.includes(name)) return methodCall(receiver, name, kept.slice(0, 1), site);
  const isReading = READINGS.has(name) && name !== 'url';
  // `page.isVisible(selector)` is `page.locator(selector).isVisible()`.
  const takesSelector = name.endsWith('$eval') || (isReading && kept.length > (name === 'getAttribute' ? 1 : 0));
  const target = takesSelector ? methodCall(receiver, 'locator', kept.splice(0, 1), site) : receiver;
  const result = methodCall(target, name, kept, site);
  return isReading ? promise(result) : result;
}
