/** Turns the settings file into sources, rules and channels. */
import { hash } from 'node:crypto';
import { dirname } from 'node:path';
import * as z from 'zod';
import * as COLLECTORS from '../collectors/registry.ts';
import { type SourcePlan, sourceSchema } from '../collectors/source.ts';
import type { WorkerSettings } from '../jobs/active-settings.ts';
import { UsageError } from '../model/errors.ts';
import { type Fields, fields, text } from '../model/values.ts';
import { contractsSchema, listContracts } from '../settings/contracts.ts';
import { readSecret, type Variables } from '../settings/environment.ts';
import { named, oneOf, section, toJsonSchema } from '../settings/fields.ts';
import { findSettingsFile, parseSettings, readSettingsFile } from '../settings/file.ts';
import { aliasesSchema, currencySetting, loadContracts } from '../settings/parts.ts';
import { alertFields, buildAlerting } from './alerting.ts';
import { checkDescribes } from './describes.ts';
import type { SecretPlaces } from './program-environment.ts';
import { buildSource, VARIABLE_ENDINGS, variableOf } from './sources.ts';

export interface Settings extends WorkerSettings {
  currency: string;
  /** Each source's settings as the user wrote them, under its name. */
  writtenSources: Fields;
}

/** With no settings file, the key of one of these types is enough to poll it. */
const TYPES_FROM_KEYS = ['prime', 'openrelay'];

const keyOf = (type: string) => variableOf(type, 'API_KEY');
const typesFromKeys = (variables: Variables) => TYPES_FROM_KEYS.filter((type) => readSecret(variables, keyOf(type)));

/** Whether a file or a key says what to poll. */
export const hasSettings = (chosenPath: string | undefined, variables: Variables): boolean =>
  findSettingsFile(chosenPath, variables) !== undefined || typesFromKeys(variables).length > 0;

/** A type's schema is made when it is first needed, as that may mean reading a data file. */
const sourceSchemas = Object.entries(COLLECTORS).map(
  ([type, collector]) => [type, z.lazy(() => sourceSchema(collector))] as const,
);

const fileSchema = section({
  sources: named(oneOf('type', Object.fromEntries(sourceSchemas)))
    .nullish()
    .describe('What to poll, under names of your choosing. History is kept under those names.'),
  currency: currencySetting,
  aliases: aliasesSchema,
  ...alertFields,
  contracts: contractsSchema,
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
  if (path)
    return { ...buildSettings(readSettingsFile(path), path, variables), contracts: loadContracts(path, variables) };

  const types = typesFromKeys(variables);
  if (types.length === 0) {
    throw new UsageError(
      `There is no source to poll. Run "gpuledger init" for the public price lists, or set ${TYPES_FROM_KEYS.map(keyOf).join(' or ')}.\n` +
        'To look around on simulated data, run "gpuledger demo".',
    );
  }
  const sources = Object.fromEntries(types.map((type) => [type, { type }]));
  return { ...buildSettings({ sources }, 'the environment', variables), aliases: undefined };
}

/** Settings that have only contracts are valid, but give a worker nothing to do. */
export function requireSources(settings: Settings): Settings {
  if (settings.sources.length > 0) return settings;
  throw noSource(settings.origin);
}

const noSource = (origin: string) =>
  new UsageError(`${origin} has no source. Add one, as in "sources: { prime: { type: prime } }".`);

/** A type's usual variable counts even if no source here reads it, as it holds a key all the same. */
function secretPlaces(plans: SourcePlan[], channels: unknown): SecretPlaces {
  const sections = [...plans.map(({ settings }) => settings), ...Object.values(fields(channels))];
  const settings = sections.flatMap((each) => Object.entries(fields(each)));
  const valuesOf = (names: RegExp) => settings.flatMap(([name, value]) => (names.test(name) && text(value)) || []);
  const endings = Object.values(VARIABLE_ENDINGS).flat();
  const usual = Object.keys(COLLECTORS).flatMap((type) => endings.map((ending) => variableOf(type, ending)));
  const own = plans.flatMap((plan) => plan.collector.secretVariables?.(plan.settings) ?? []);
  return { variables: [...usual, ...own, ...valuesOf(/_env$/)], files: valuesOf(/^(api_key|client_secret)_file$/) };
}

export function buildSettings(input: unknown, origin: string, variables: Variables): Settings {
  const file = parseSettings(fileSchema, input, origin);
  const surroundings = { folder: dirname(origin), variables };
  const places = secretPlaces(Object.values(file.sources ?? {}), fields(input).channels);
  const sources = Object.entries(file.sources ?? {}).map(([name, plan]) =>
    buildSource(name, plan, surroundings, places),
  );
  checkDescribes(sources, origin);
  if (sources.length === 0 && !file.contracts) throw noSource(origin);
  const digest = hash('sha256', JSON.stringify(input));
  return {
    origin,
    digest,
    sources,
    writtenSources: fields(fields(input).sources),
    aliases: file.aliases,
    currency: file.currency,
    contracts: listContracts(file),
    ...buildAlerting(file, sources, variables),
  };
}
