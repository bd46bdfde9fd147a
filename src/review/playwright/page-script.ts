import type { Statement } from '@babel/types';
import { parseCode } from '../../project/parse-code';
import { textWithGaps } from '../trace/show';
import { unknown, type Flow, type Site, type Value } from '../trace/value';
import type { Recording } from './traced-test';

/** Traces code that is handed to the page as a string. */
export function followScript({ tracer, events }: Recording, script: Value, site: Site, flow: Flow): void {
  const start = events.length;
  const frame = { tracer, file: site.file, scope: { bindings: new Map() }, flow };
  for (const statement of statementsOf(textWithGaps(script, () => '').replaceAll('${}', 'gap'))) {
    if (statement.type !== 'ExpressionStatement') tracer.execute(statement, frame);
    else {
      const value = tracer.evaluate(statement.expression, frame);
      if (value.kind === 'function') tracer.call(value, { args: [unknown('element')], site, flow });
    }
  }
  for (const event of events.slice(start)) event.site = site;
}

function statementsOf(script: string): Statement[] {
  try {
    return parseCode(script, 'script.js').program.body;
  } catch {
    // The page would refuse it too.
    return [];
  }
}
