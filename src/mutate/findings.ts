import { posixPath } from '../project/posix-path';
import { readTextFile } from '../project/text-file';
import type { SuiteTest } from '../runner/suite';
import type { Aim, Cover, Mutant } from './mutant';
import type { Findings, JudgedMutant, NamedTest } from './result';
import { asWritten } from './script/as-written';
import type { Decision } from './verdict';

type Described = NonNullable<Findings['code']>['unreached'][number];

/** Turns what the run knows into plain data with relative paths, and collects the sources that the data points into. */
export class Describer {
  readonly sources: Record<string, string> = {};
  private readonly tests: Map<string, SuiteTest>;

  constructor(
    private readonly root: string,
    tests: SuiteTest[],
  ) {
    this.tests = new Map(tests.map((test) => [test.id, test]));
  }

  test({ title, place, project }: SuiteTest, at = place): NamedTest {
    return { title, file: posixPath(this.root, at.file), line: at.line, project };
  }

  /** One with no cover is never shown in words, and there may be thousands of those. */
  mutant({ id, family, operator, what, where, code }: Aim['mutant'], cover?: Cover): Described {
    const described = { id, family, operator, what, where };
    if (code) {
      this.sources[code.start.file] ??= code.source ?? '';
      const written = (cover && asWritten(code)) ?? { what, end: code.end };
      return {
        ...described,
        what: written.what,
        place: { ...code.start, end: written.end },
        replacement: code.replacement,
      };
    }
    const at = cover?.place ?? this.tests.get(cover?.test ?? '')?.place;
    if (!at) return described;
    const file = posixPath(this.root, at.file);
    this.sources[file] ??= readTextFile(at.file) ?? '';
    return { ...described, place: { file, line: at.line, column: at.column } };
  }

  judged(mutant: Mutant, { verdict, catches, reason, missedBy }: Decision): JudgedMutant {
    const missing = this.tests.get(missedBy?.test ?? '');
    const cover = missedBy ?? mutant.covers.find(({ test }) => test === catches[0]?.test) ?? mutant.covers[0];
    return {
      ...this.mutant(mutant, cover),
      verdict,
      caughtBy: [...new Set(catches.map(({ test }) => this.tests.get(test)?.title ?? ''))],
      early: catches[0]?.early || undefined,
      reason: reason ?? (missedBy?.idle ? 'no test has a case in which this makes a difference' : undefined),
      shouldCatch: missing && this.test(missing, missedBy?.place),
      advice: missedBy && mutant.advice,
    };
  }
}
