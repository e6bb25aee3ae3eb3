import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';

/** The path of a file that ships in the package, from its root. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const manifest = z.object({ version: z.string() });

export const RELEASE = manifest.parse(JSON.parse(readFileSync(packagePath('package.json'), 'utf8'))).version;
