import { appendFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { ensureDirSync } from 'fs-extra';
import writeFileAtomic from 'write-file-atomic';
import { jsonOrNothing } from '../guard/request';
import { readTextFile } from '../project/text-file';
import type { Outcome } from './ledger';
import type { Mutant } from './mutant';
import type { Subject } from './subject';

export const OUTPUT_FOLDER = '.achilles/mutate';
const FILE = `${OUTPUT_FOLDER}/outcomes.ndjson`;
/** Another release may mean something else by the same id. */
const { version: RELEASE } = createRequire(__filename)('achilles-qa/package.json') as { version: string };

/** With no mutant, it takes back all earlier lines of its subject. */
interface Line {
  v: 1;
  subject: string;
  digest: string;
  mutant?: string;
  outcome?: Outcome;
}

/** Outcomes from earlier runs, for subjects that have not changed. Each is on disk at once, so a killed run resumes. */
export class Memory {
  private readonly path: string;
  private readonly lines = new Map<string, Map<string, Line>>();

  constructor(
    root: string,
    private readonly recalls: boolean,
  ) {
    this.path = join(root, FILE);
    ensureDirSync(dirname(this.path));
    for (const text of readTextFile(this.path)?.split('\n') ?? []) {
      const line = jsonOrNothing(text) as Line | null | undefined;
      if (line?.v === 1) this.take(line);
    }
  }

  recall(mutant: Mutant, subject: Subject): Outcome | undefined {
    const line = this.recalls ? this.lines.get(subject.id)?.get(nameOf(mutant)) : undefined;
    return line?.digest === digestOf(subject) ? line.outcome : undefined;
  }

  keep(mutant: Mutant, subject: Subject, outcome?: Outcome): void {
    if (outcome) this.append({ v: 1, subject: subject.id, digest: digestOf(subject), mutant: nameOf(mutant), outcome });
  }

  forget(subject: Subject): void {
    this.append({ v: 1, subject: subject.id, digest: '' });
  }

  /** Drops what is out of date for these subjects. Not for shards, which may share the file. */
  tidy(subjects: Subject[]): void {
    const current = new Map(subjects.map((subject) => [subject.id, digestOf(subject)]));
    const kept = [...this.lines.values()]
      .flatMap((lines) => [...lines.values()])
      .filter((line) => (current.get(line.subject) ?? line.digest) === line.digest);
    writeFileAtomic.sync(this.path, kept.map((line) => `\n${JSON.stringify(line)}`).join(''));
  }

  private take(line: Line): void {
    if (!line.mutant) this.lines.delete(line.subject);
    else this.lines.set(line.subject, (this.lines.get(line.subject) ?? new Map<string, Line>()).set(line.mutant, line));
  }

  /** The line break comes first, so that a line which a killed run tore takes no other with it. */
  private append(line: Line): void {
    this.take(line);
    appendFileSync(this.path, `\n${JSON.stringify(line)}`);
  }
}

function nameOf({ id, definition }: Mutant): string {
  return definition ? `${id} ${definition}` : id;
}

function digestOf(subject: Subject): string {
  return `${RELEASE} ${subject.digest}`;
}
