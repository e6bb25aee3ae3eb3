/** Every command, in the order of the help. A command's code is loaded only to run it, so that each starts quickly. */
import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { QUESTION_LIST } from '../questions/list.generated.ts';

export interface ListedCommand {
  name: string;
  description: string;
  load(): Promise<CommandUnknownOpts>;
}

/** These commands add subcommands or formats to what their question declares. */
const EXTENDED: Record<string, ListedCommand['load']> = {
  alerts: async () => (await import('./commands/alerts.ts')).alerts,
  claim: async () => (await import('./commands/claim.ts')).claim,
  sources: async () => (await import('./commands/sources.ts')).sources,
};

function questionCommands(areAboutHistory: boolean): ListedCommand[] {
  const questions = QUESTION_LIST.filter(({ isAboutHistory }) => isAboutHistory === areAboutHistory);
  return questions.map(({ name, description, load }) => ({
    name,
    description,
    load: EXTENDED[name] ?? (async () => (await import('./questions.ts')).questionCommand(await load())),
  }));
}

export const COMMAND_GROUPS: Record<string, ListedCommand[]> = {
  'Record:': [
    {
      name: 'init',
      description: 'write gpuledger.yaml with the public price lists, and each source whose key is set',
      load: async () => (await import('./commands/init.ts')).init,
    },
    {
      name: 'run',
      description: 'migrate, then poll on schedule until stopped; start more for more capacity',
      load: async () => (await import('./commands/run.ts')).run,
    },
    {
      name: 'demo',
      description: 'run on simulated providers and history, in a database of its own',
      load: async () => (await import('./commands/demo.ts')).demo,
    },
    {
      name: 'poll',
      description: 'migrate, then poll once without the queue; exits 1 unless every poll is ok',
      load: async () => (await import('./commands/poll.ts')).poll,
    },
    {
      name: 'import',
      description: 'load history from CSV or JSON files; rows with one time are one snapshot',
      load: async () => (await import('./commands/import.ts')).importFile,
    },
  ],
  'Answer:': [
    ...questionCommands(true),
    {
      name: 'report',
      description: 'one self-contained HTML page of charts',
      load: async () => (await import('./commands/report.ts')).report,
    },
    {
      name: 'serve',
      description: "serve the pages and their JSON without polling; a reader's login is enough",
      load: async () => (await import('./commands/serve.ts')).serve,
    },
    {
      name: 'sql',
      description: 'run one read-only query; the public views and functions need no schema name',
      load: async () => (await import('./commands/sql.ts')).sql,
    },
  ],
  'Operate:': [
    ...questionCommands(false),
    {
      name: 'silence',
      description: 'keep alerts from the channels for a while',
      load: async () => (await import('./commands/silence.ts')).silence,
    },
    {
      name: 'check',
      description: 'validate the settings, with no database or network',
      load: async () => (await import('./commands/check.ts')).check,
    },
    {
      name: 'migrate',
      description: 'create the ledger, or bring it up to this release',
      load: async () => (await import('./commands/migrate.ts')).migrate,
    },
    {
      name: 'reader',
      description: 'create or update a login that can read the public SQL and nothing else',
      load: async () => (await import('./commands/reader.ts')).reader,
    },
    {
      name: 'postgres',
      description: 'keep the private Postgres up without polling, for psql, Grafana or a backup',
      load: async () => (await import('./commands/postgres.ts')).postgres,
    },
    {
      name: 'prune',
      description: 'delete the history before a date; without --yes, only say what would go',
      load: async () => (await import('./commands/prune.ts')).prune,
    },
    {
      name: 'rewind',
      description: 'delete the snapshots that are dated in the future, after the clock was ahead',
      load: async () => (await import('./commands/rewind.ts')).rewind,
    },
  ],
};
