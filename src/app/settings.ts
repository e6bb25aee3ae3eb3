/** Turns the settings file into sources, rules and channels. */
import { hash } from 'node:crypto';
import { dirname } from 'node:path';
import { z } from 'zod';
import * as COLLECTORS from '../collectors/registry.ts';
import { sourceSchema } from '../collectors/source.ts';
import type { WorkerSettings } from '../jobs/standing.ts';
import type { Aliases } from '../model/catalogue/catalogue.ts';
import { UsageError } from '../model/errors.ts';
import { aliasesSchema } from '../settings/aliases.ts';
import { readSecret, type Variables } from '../settings/environment.ts';
import { named, oneOf, section, toJsonSchema } from '../settings/fields.ts';
import { findSettingsFile, parseSettings, readSettingsFile } from '../settings/file.ts';
import { alertFields, buildAlerting } from './alerting.ts';
import { buildSource, variableOf } from './sources.ts';

export interface Settings extends WorkerSettings {
  /** This is undefined where there is no file, and the aliases that the ledger has then stay in force. */
  aliases: Aliases | undefined;
}

/** With no settings file, the key of one of these types is enough to poll it. */
const TYPES_FROM_KEYS = ['prime', 'openrelay'];

const sourceSchemas = Object.entries(COLLECTORS).map(([type, collector]) => [type, sourceSchema(collector)] as const);

const fileSchema = section({
  sources: named(oneOf('type', Object.fromEntries(sourceSchemas)))
    .nullish()
    .describe('What to poll, under names of your choosing. History is kept under those names.'),
  aliases: aliasesSchema,
  ...alertFields,
});

/** Returns the JSON Schema with which editors complete and check a settings file. */
export const settingsJsonSchema = (): object => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'gpuledger settings',
  ...toJsonSchema(fileSchema),
});

/** Reads the settings file. With no file, it makes a source of each API key that is set. */
export function loadSettings(chosenPath: string | undefined, variables: Variables): Settings {
  const path = findSettingsFile(chosenPath, variables);
  if (path) return buildSettings(readSettingsFile(path), path, variables);

  const keyOf = (type: string) => variableOf(type, 'API_KEY');
  const types = TYPES_FROM_KEYS.filter((type) => readSecret(variables, keyOf(type)));
  if (types.length === 0) {
    throw new UsageError(
      `There is no source to poll. Set ${TYPES_FROM_KEYS.map(keyOf).join(' or ')}, or write gpuledger.yaml ` +
        '(see gpuledger.example.yaml).\nTo look around without a key, run "gpuledger demo".',
    );
  }
  const sources = Object.fromEntries(types.map((type) => [type, { type }]));
  return { ...buildSettings({ sources }, 'the environment', variables), aliases: undefined };
}

export function buildSettings(input: unknown, origin: string, variables: Variables): Settings {
  const file = parseSettings(fileSchema, input, origin);
  const surroundings = { folder: dirname(origin), variables };
  const sources = Object.entries(file.sources ?? {}).map(([name, plan]) => buildSource(name, plan, surroundings));
  if (sources.length === 0) {
    throw new UsageError(`${origin} has no source. Add one, as in "sources: { prime: { type: prime } }".`);
  }
  const digest = hash('sha256', JSON.stringify(input));
  return { origin, digest, sources, aliases: file.aliases, ...buildAlerting(file, sources, variables) };
}

/** Reads the aliases alone, for the commands that write but need no source and no key. */
export function loadAliases(chosenPath: string | undefined, variables: Variables): Aliases | undefined {
  const path = findSettingsFile(chosenPath, variables);
  if (!path) return undefined;
  return parseSettings(z.object({ aliases: aliasesSchema }), readSettingsFile(path), path).aliases;
}
