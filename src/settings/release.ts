import { fileURLToPath } from 'node:url';
import journal from '../../migrations/meta/_journal.json' with { type: 'json' };
import manifest from '../../package.json' with { type: 'json' };

/** The path of a file that ships in the package, from its root. Built code is two folders deep, as this file is. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const RELEASE = manifest.version;

/** The stored format that this release writes. Each numbered migration makes a new one. */
export const FORMAT = journal.entries.length;

/** Every connection gives this as its `application_name`, by which the ledger refuses the writes of older releases. */
export const WRITER = `gpuledger ${RELEASE} (format ${FORMAT})`;
