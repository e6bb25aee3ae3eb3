import { hash } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import type { Rule } from '../alerts/rule.ts';
import type { Feed, SourcePlan } from '../collectors/collector.ts';
import { COLLECTORS } from '../collectors/registry.ts';
import type { Endpoint } from '../http/client.ts';
import { Pacer } from '../http/pacer.ts';
import { UsageError } from '../model/errors.ts';
import { mention, readSecret, readText, type Variables } from '../settings/environment.ts';
import { named, oneOf, section } from '../settings/fields.ts';
import { findSettingsFile, parseSettings, readSettingsFile } from '../settings/file.ts';
import { staleAfterMs } from '../settings/source.ts';
import { alertFields, buildAlerting, type Channel } from './alerting.ts';

export interface Source {
  name: string;
  type: string;
  feeds: Feed[];
  intervalMs: number;
  staleAfterMs: number;
  endpoint: Endpoint;
}

export interface Settings {
  /** The file's path, or that there is none. */
  origin: string;
  /** Equal for workers that have the same settings. */
  digest: string;
  sources: Source[];
  channels: Channel[];
  rules: Rule[];
}

const sourceSchema = oneOf(
  'type',
  Object.fromEntries(Object.entries(COLLECTORS).map(([type, { schema }]) => [type, schema])),
).superRefine(({ settings }, context) => {
  if (staleAfterMs(settings) <= settings.interval) {
    const message = 'must be longer than interval, or every poll would be followed by a gap. Three times is usual.';
    context.addIssue({ code: 'custom', path: ['stale_after'], message });
  }
  if (settings.api_key_env && settings.api_key_file)
    context.addIssue('has both api_key_env and api_key_file. Keep one.');
});

const fileSchema = section({ sources: named(sourceSchema).nullish(), ...alertFields });

const keyVariableOf = (type: string) => `${type.toUpperCase()}_API_KEY`;

/** The types that need nothing but a key. */
const selfSufficientTypes = () =>
  Object.entries(COLLECTORS).flatMap(([type, { schema }]) => (schema.safeParse({ type }).success ? [type] : []));

/** From the settings file or, with no file, from the API keys that are set. */
export function loadSettings(chosenPath: string | undefined, variables: Variables): Settings {
  const path = findSettingsFile(chosenPath, variables);
  if (path) return buildSettings(readSettingsFile(path), path, variables);

  const types = selfSufficientTypes().filter((type) => readSecret(variables, keyVariableOf(type)));
  if (types.length === 0) {
    const keys = selfSufficientTypes().map(keyVariableOf).join(' or ');
    throw new UsageError(
      `There is no source to poll. Set ${keys}, or write gpuledger.yaml (see gpuledger.example.yaml).\n` +
        'To look around without a key, run "gpuledger demo".',
    );
  }
  return buildSettings(
    { sources: Object.fromEntries(types.map((type) => [type, { type }])) },
    'the environment',
    variables,
  );
}

export function buildSettings(input: unknown, origin: string, variables: Variables): Settings {
  const file = parseSettings(fileSchema, input, origin);
  const sources = Object.entries(file.sources ?? {}).map(([name, plan]) => buildSource(name, plan, origin, variables));
  if (sources.length === 0) {
    throw new UsageError(`${origin} has no source. Add one, as in "sources: { prime: { type: prime } }".`);
  }
  return { origin, digest: hash('sha256', JSON.stringify(input)), sources, ...buildAlerting(file, sources, variables) };
}

function buildSource(name: string, { settings, feeds }: SourcePlan, origin: string, variables: Variables): Source {
  const variable = settings.api_key_env ?? keyVariableOf(settings.type);
  const path = settings.api_key_file && resolve(dirname(origin), settings.api_key_file);
  const key = path ? readText(path, `sources.${name}.api_key_file`).trim() : readSecret(variables, variable);
  const place = path ?? mention(variable, 'api_key_env');
  if (!key) throw new UsageError(`sources.${name} has no API key. Put it in ${place}.`);
  if (!/^[!-~]+$/.test(key)) {
    throw new UsageError(
      `The key in ${place} has spaces, line breaks or unusual characters. It should be the key alone.`,
    );
  }
  return {
    name,
    type: settings.type,
    feeds,
    intervalMs: settings.interval,
    staleAfterMs: staleAfterMs(settings),
    endpoint: {
      baseUrl: settings.base_url,
      authHeader: settings.auth_header,
      key,
      keyAdvice: `Check the key in ${place}: it needs ${COLLECTORS[settings.type]?.keyScope}.`,
      timeoutMs: settings.timeout,
      pacer: new Pacer(settings.requests_per_second),
    },
  };
}
