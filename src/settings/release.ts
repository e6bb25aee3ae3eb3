import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a file that ships in the package, from its root. Built code is two folders deep, as this file is. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const readJson = (path: string) => JSON.parse(readFileSync(packagePath(path), 'utf8'));

// These are our own files. Checking them with Zod would double the time of `gpuledger --help`.
const manifest: { version: string } = readJson('package.json');
const journal: { entries: unknown[] } = readJson('migrations/meta/_journal.json');

export const RELEASE = manifest.version;

/** The stored format that this release writes. Each numbered migration makes a new one. */
export const FORMAT = journal.entries.length;

/** Every connection gives this as its `application_name`, by which the ledger refuses the writes of older releases. */
export const WRITER = `gpuledger ${RELEASE} (format ${FORMAT})`;
