import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';

/** The path of a file that ships in the package, from its root. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const readJson = (path: string): unknown => JSON.parse(readFileSync(packagePath(path), 'utf8'));

export const RELEASE = z.object({ version: z.string() }).parse(readJson('package.json')).version;

/** The stored format that this release writes. Each numbered migration makes a new one. */
export const FORMAT = z.object({ entries: z.array(z.unknown()) }).parse(readJson('migrations/meta/_journal.json'))
  .entries.length;

/** Every connection gives this as its `application_name`, by which the ledger refuses the writes of older releases. */
export const WRITER = `gpuledger ${RELEASE} (format ${FORMAT})`;
