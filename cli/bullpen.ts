#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Argument, Command, type CommanderError, InvalidArgumentError, Option } from 'commander';
import { DEMO_SCENES, type DemoScene } from '../api/snapshot.ts';
import { checkFolder } from '../host/folders.ts';
import { description, version } from '../package.json';
import { plainText } from '../readers/fields.ts';

const BUILD_FOLDER = fileURLToPath(new URL('..', import.meta.url));
const EXIT_FAILED = 1;
const EXIT_WRONG_CALL = 2;

function addHome(folder: string, homes: string[] = []): string[] {
  try {
    return [...homes, checkFolder(folder)];
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Use a number from 0 to 65535.');
  return Number(text);
}

const program = new Command('bullpen')
  .description(description)
  .version(version)
  .option('--home <folder>', 'read this home folder instead of your own (repeatable)', addHome)
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Run `bullpen --help` for the commands.')
  .exitOverride(({ exitCode }: CommanderError) => process.exit(exitCode && EXIT_WRONG_CALL));

const homes = (): string[] => program.opts().home ?? [];

// Each command is loaded only when it runs, which keeps `status` quick.
program
  .command('open', { isDefault: true })
  .description('open the office (the default)')
  .allowExcessArguments()
  .action(async (_options, { args: [unknown] }: Command) => {
    if (unknown !== undefined) program.error(`error: unknown command '${plainText(unknown)}'`);
    await (await import('./commands/open.ts')).open(BUILD_FOLDER, { homes: homes() });
  });

program
  .command('status')
  .description('print who is working and who needs an answer')
  .option('--json', 'print JSON')
  .action(async ({ json }) => (await import('./commands/status.ts')).status(homes(), json));

program
  .command('watch')
  .description('print the status now and on each change')
  .option('--json', 'print one line of JSON each time')
  .action(async ({ json }) => (await import('./commands/watch.ts')).watch(homes(), json));

program
  .command('serve')
  .description('show the office in a browser on this machine, read-only')
  .option('--port <number>', 'the port, or 0 for any free one', parsePort, 0)
  .addOption(new Option('--demo [scene]', 'show invented logs').choices(DEMO_SCENES).preset('small'))
  .action(async ({ port, demo }) =>
    (await import('./commands/serve.ts')).serve(BUILD_FOLDER, { homes: homes(), demo }, port),
  );

program
  .command('demo')
  .description('open the office on invented logs')
  .addArgument(new Argument('[scene]').choices(DEMO_SCENES).default('small'))
  .action(async (demo: DemoScene) => (await import('./commands/open.ts')).open(BUILD_FOLDER, { homes: homes(), demo }));

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => process.exit(code === 'EPIPE' ? 0 : EXIT_FAILED));

program.parseAsync().catch((error: Error) => {
  console.error(`bullpen: ${plainText(error.message)}`);
  process.exit(EXIT_FAILED);
});
