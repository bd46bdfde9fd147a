import { createRequire } from 'node:module';
import { Command, CommanderError, Option } from 'commander';
import { parseDuration } from './duration';
import { defineMutate } from './mutate-options';
import { defineSelfRepair } from './self-repair-options';
import { printable, printJson, type OutputFlags } from './output';

const EXIT_USAGE = 2;
const URL_HELP = "the app's address, such as localhost:3000 (default: E2E_BASE_URL)";

export async function main(argv: string[]): Promise<void> {
  try {
    await program().parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    if (argv.includes('--json')) printJson({ error: { code: 'BAD_ARGUMENT', message: error.message } });
    process.exitCode = EXIT_USAGE;
  }
}

// Each action imports its command when it runs, so that --help and --version load none of them.
function program(): Command {
  const manifest = createRequire(__filename)('achilles-qa/package.json') as { version: string; description: string };
  const achilles = new Command('achilles')
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .configureOutput({ outputError: (text, write) => write(printable(text)) });

  achilles
    .command('onboard')
    .description('explore a running app and write a green Playwright suite for it')
    .argument('[url]', URL_HELP)
    .addOption(
      new Option('--budget <duration>', 'how long to explore, such as 90s, 2m or 1m30s')
        .argParser(parseDuration)
        .default(parseDuration('3m'), '3m'),
    )
    .option('--allow-writes', 'create, edit and delete test records on a host that is not loopback')
    .action(async (url: string | undefined, flags: OutputFlags & { budget: number; allowWrites?: boolean }) =>
      (await import('./onboard.js')).onboardCommand(url, flags),
    );

  defineMutate(achilles.command('mutate'));

  defineSelfRepair(achilles.command('self-repair'));

  achilles
    .command('review')
    .description('report the changes that make the suite prove less, such as a loosened assertion or a skipped test')
    .option('--base <ref>', 'the branch, tag or commit to compare the working tree with', 'HEAD')
    .action(async (flags: OutputFlags & { base: string }) => (await import('./review.js')).reviewCommand(flags));

  achilles
    .command('init')
    .description('write the config, fixtures and page repository of an empty suite')
    .argument('[url]', URL_HELP)
    .action(async (url: string | undefined, flags: OutputFlags) => (await import('./init.js')).initCommand(url, flags));

  achilles
    .command('doctor')
    .description('check what Achilles needs, and say how to get what is missing')
    .action(async (flags: OutputFlags) => (await import('./doctor.js')).doctorCommand(flags));

  for (const command of achilles.commands) {
    command
      .option('--json', 'print one JSON document on stdout')
      .option('--verbose', 'show the stack and cause of an error')
      .option('--no-agent', 'never use a model');
  }
  return achilles;
}
