/** Keeps the worker's secrets from the programs that sources run. */
import { resolve } from 'node:path';
import type { ProgramEnvironment, Surroundings } from '../collectors/collector.ts';
import { isUnmistakable } from '../http/secrets.ts';
import { UsageError } from '../model/errors.ts';
import { partsOfAddress, readSecret, readText, type Variables } from '../settings/environment.ts';

/** Where the sources and channels find their secrets. */
export interface SecretPlaces {
  variables: string[];
  /** These paths are relative to the settings file. */
  files: string[];
}

const ADDRESSES = ['DATABASE_URL', 'REDIS_URL', 'GPULEDGER_DEMO_DATABASE_URL'];
const PASSWORDS = ['GPULEDGER_PASSWORD', 'GPULEDGER_READER_PASSWORD', 'PGPASSWORD'];

/** Postgres's clients take an address from variables such as PGHOST, and GPULEDGER_DATA_DIR leads to the private one. */
const LEADS_TO_LEDGER = /^(GPULEDGER_|PG[A-Z]+$)/;

/** `ownKey` has the source's key, if it has one, under the name by which the program finds it. */
export function programEnvironment(
  surroundings: Surroundings,
  places: SecretPlaces,
  ownKey: Record<string, string>,
): ProgramEnvironment {
  const secrets = readSecrets(surroundings, places);
  const names = new Set([...ADDRESSES, ...places.variables].flatMap((name) => [name, `${name}_FILE`]));
  const harmless = Object.entries(surroundings.variables).filter(
    ([name, value = '']) =>
      !names.has(name) && !LEADS_TO_LEDGER.test(name) && !secrets.some((secret) => carries(value, secret)),
  );
  const variables: Variables = { ...Object.fromEntries(harmless), ...ownKey };
  return { variables, secrets: [...Object.values(ownKey), ...secrets] };
}

function readSecrets({ folder, variables }: Surroundings, places: SecretPlaces): string[] {
  const readVariable = (name: string) => ifReadable(() => readSecret(variables, name));
  const readFile = (path: string) => ifReadable(() => readText(resolve(folder, path), 'the file').trim());
  const addresses = ADDRESSES.flatMap(readVariable);
  const parts = addresses.map(partsOfAddress);
  return [
    ...addresses,
    ...parts.flatMap(({ passwords }) => passwords),
    // A host's name alone is no address of a server, and NO_PROXY may well have it.
    ...parts.map(({ place }) => place).filter((place) => /[:/]./.test(place)),
    ...[...PASSWORDS, ...places.variables].flatMap(readVariable),
    ...places.files.flatMap(readFile),
  ].filter((secret) => secret !== '');
}

/** Another source's missing file is that source's fault, and must not fail this one. */
function ifReadable(read: () => string | undefined): string | [] {
  try {
    return read() ?? [];
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}

/** A short secret counts only where it stands alone, or the password "postgres" would take PATH with it. */
function carries(value: string, secret: string): boolean {
  if (isUnmistakable(secret)) return value.includes(secret);
  const pieces = value.split(secret);
  return pieces.slice(1).some((after, index) => !/[\w/.-]$/.test(pieces[index] ?? '') && !/^[\w/.-]/.test(after));
}
