/** Where the worker listens for HTTP. */
import type { Server } from 'node:net';
import { UsageError } from '../model/errors.ts';
import type { Variables } from './environment.ts';

export const DEFAULT_LISTEN = '127.0.0.1:9469';

export interface Address {
  host: string;
  port: number;
  /** The default may be taken by another worker on this machine. An address that the user chose may not. */
  isDefault: boolean;
}

export function listenAddress({ GPULEDGER_LISTEN: value }: Variables): Address | null {
  if (value?.toLowerCase() === 'off') return null;
  const [, host, port] = /^(?:\[?(.*?)\]?:)?(\d+)$/.exec(value ?? DEFAULT_LISTEN) ?? [];
  if (!(Number(port) < 65_536))
    throw new UsageError(`GPULEDGER_LISTEN must be "off" or HOST:PORT, as in ${DEFAULT_LISTEN}.`);
  return { host: host || '127.0.0.1', port: Number(port), isDefault: value === undefined };
}

export function portOf(server: Server): number {
  const bound = server.address();
  if (bound === null || typeof bound === 'string') throw new Error('the server is not listening on a port');
  return bound.port;
}
