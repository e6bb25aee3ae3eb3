#!/usr/bin/env node
import { setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import { Command, CommanderError } from '@commander-js/extra-typings';
import { RELEASE } from '../settings/release.ts';
import { COMMAND_GROUPS } from './command-list.ts';

/** Only the command that is asked for is loaded. The others are there by name, for the help and for suggestions. */
async function makeProgram(): Promise<Command> {
  const program = new Command('gpuledger')
    .description('Records GPU cloud prices, stock and cluster health in your own Postgres.')
    .version(RELEASE)
    .helpCommand(false)
    .exitOverride();
  const askedName = process.argv.slice(2).find((word) => !word.startsWith('-'));
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    for (const { name, description, load } of commands) {
      const command = name === askedName ? await load() : new Command(name);
      program.addCommand(command.description(description).helpGroup(heading));
      for (const each of [command, ...command.commands]) each.exitOverride();
    }
  }
  return program;
}

// Node gives up an address after 250 ms to try the host's next. That is too soon for a distant host, which then cannot
// be reached at all from a network without IPv6. This holds for every connection: HTTP, Postgres and Redis.
setDefaultAutoSelectFamilyAttemptTimeout(2500);

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', () => {});

try {
  const program = await makeProgram();
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else process.exitCode = (await import('./failure.ts')).explainFailure(error);
}
// A connection that has gone silent must not keep a finished command alive.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
