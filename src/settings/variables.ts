/** The environment variables that are not a source's or a channel's own. `run --help` and the manual list them. */
import { DEFAULT_LISTEN } from './address.ts';
import { DEFAULT_CONCURRENCY, LOG_LEVELS } from './environment.ts';

export const VARIABLES: Record<string, { help: string; default?: string }> = {
  DATABASE_URL: { help: 'the address of PostgreSQL 15 or later', default: 'a private Postgres' },
  REDIS_URL: { help: 'runs the queue on Redis, under a prefix unique to the database', default: 'on Postgres' },
  GPULEDGER_CONFIG: { help: 'the settings file, unless --config names one', default: 'gpuledger.yaml or .yml' },
  GPULEDGER_LISTEN: {
    help: 'HOST:PORT of the pages and the health checks, or off',
    default: `${DEFAULT_LISTEN}, or a free port if that is taken`,
  },
  GPULEDGER_PASSWORD: { help: 'the password of the pages, which they need beyond loopback' },
  GPULEDGER_AUTH: {
    help: '"none" opens the pages beyond loopback with no password, for a proxy that asks for its own',
  },
  GPULEDGER_ALLOWED_HOSTS: { help: 'the domain names under which the pages may be opened, joined by commas' },
  GPULEDGER_CONCURRENCY: { help: 'how many polls one worker runs at once', default: String(DEFAULT_CONCURRENCY) },
  GPULEDGER_LOG_LEVEL: { help: `one of ${LOG_LEVELS.join(', ')}`, default: 'info' },
  GPULEDGER_DATA_DIR: {
    help: 'where the private Postgres keeps its data',
    default: '~/.local/share/gpuledger, or ~/Library/Application Support/gpuledger on macOS',
  },
  GPULEDGER_PRIVATE_POSTGRES: {
    help: '"off" makes a missing DATABASE_URL an error',
    default: 'on, but off in the Docker image',
  },
  GPULEDGER_DEMO_DATABASE_URL: {
    help: 'an empty database for demo and --demo, which never read DATABASE_URL',
    default: 'a second private Postgres',
  },
  GPULEDGER_READER_PASSWORD: { help: 'the password that "gpuledger reader" sets', default: 'made up, and shown once' },
  HTTPS_PROXY: { help: 'the proxy for https requests to providers and channels' },
  HTTP_PROXY: { help: 'the proxy for their http requests' },
  NO_PROXY: { help: 'the hosts that need no proxy: names, ranges such as 10.0.0.0/8, or *' },
};
