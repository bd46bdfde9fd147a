import { InvalidArgumentError, type Command } from 'commander';

/** Which of the user's tests a command runs. */
export interface SuiteFlags {
  playwrightConfig?: string;
  project?: string[];
  grep?: string;
  grepInvert?: string;
  allowWrites?: boolean;
}

export function upTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      most === Infinity ? 'Give a whole number above zero.' : `Give a whole number from 1 to ${most}.`,
    );
  };
}

export function withSuiteOptions(command: Command): Command {
  return command
    .optionsGroup('Tests:')
    .option('--playwright-config <file>', 'the Playwright config, if it is not the default')
    .option('--project <name>', 'only this project (repeatable)', (name, earlier: string[] = []) => [...earlier, name])
    .option('-g, --grep <pattern>', 'only tests whose title matches')
    .option('--grep-invert <pattern>', 'only tests whose title does not match')
    .option('--allow-writes', 'let tests write to a host that is not loopback');
}

export function playwrightArgs(
  filters: string[],
  { playwrightConfig, project = [], grep, grepInvert }: SuiteFlags,
): string[] {
  const named = { config: [playwrightConfig], project, grep: [grep], 'grep-invert': [grepInvert] };
  const options = Object.entries(named).flatMap(([name, values]) =>
    values.flatMap((value) => (value === undefined ? [] : `--${name}=${value}`)),
  );
  // First, since --project takes all the words that follow it.
  return [...filters, ...options];
}
