/** Turns a source's settings into something that can be polled: it finds its secrets, and opens its endpoint. */

import { resolve } from 'node:path';
import { createSecureContext } from 'node:tls';
import type { Access, Surroundings } from '../collectors/collector.ts';
import { type Source, type SourcePlan, type SourceSettings, staleAfterMs } from '../collectors/source.ts';
import { Connections, type Tls } from '../http/connections.ts';
import { apiKey, type Credentials, checkedNowAndLater, NO_CREDENTIALS, oauthClient } from '../http/credentials.ts';
import { Pacer } from '../http/pacer.ts';
import { secretsInQuery } from '../http/secret-names.ts';
import { parseDuration } from '../model/duration.ts';
import { messageOf, UsageError } from '../model/errors.ts';
import { fields, fitsInHeader, text } from '../model/values.ts';
import { mention, proxies, readSecret, readText } from '../settings/environment.ts';
import { programEnvironment, type SecretPlaces } from './program-environment.ts';

const SECRET_NOUNS = { api_key: 'API key', client_id: 'client id', client_secret: 'client secret' };
const NO_SECRETS: SecretPlaces = { variables: [], files: [] };

/** The secrets that each kind of login needs, by how their usual variables end. */
export const VARIABLE_ENDINGS = { none: [], key: ['API_KEY'], oauth: ['CLIENT_ID', 'CLIENT_SECRET'] };

export const variableOf = (type: string, ending: string): string => `${type.toUpperCase()}_${ending}`;

/** `secretPlaces` are those of all the sources and channels. */
export function buildSource(
  name: string,
  plan: SourcePlan,
  surroundings: Surroundings,
  secretPlaces = NO_SECRETS,
): Source {
  const { collector, settings } = plan;
  const { baseUrl, credentials, readTls, proxyUrl, transport } = accessOf(name, plan, surroundings, secretPlaces);
  const routes = proxies(proxyUrl ? { HTTP_PROXY: proxyUrl, HTTPS_PROXY: proxyUrl } : surroundings.variables);
  return {
    name,
    type: settings.type,
    collector,
    feeds: collector.feeds(settings, {
      ...surroundings,
      name,
      timeoutMs: settings.timeout,
      intervalMs: settings.interval,
      staleAfterMs: staleAfterMs(settings),
      isDefaultInterval: settings.interval === parseDuration(collector.defaults.interval),
    }),
    intervalMs: settings.interval,
    staleAfterMs: staleAfterMs(settings),
    describes: text(fields(settings).describes) ?? undefined,
    endpoint: {
      baseUrl,
      isDefaultAddress: baseUrl === collector.defaults.baseUrl,
      credentials,
      connections: new Connections(routes, readTls),
      timeoutMs: settings.timeout,
      pacer: new Pacer(settings.requests_per_second),
      // A file or a program has no network to blame, and a program that hangs should not be started four times.
      ...(transport && { transport, retries: 0 }),
    },
  };
}

function accessOf(name: string, plan: SourcePlan, surroundings: Surroundings, secretPlaces: SecretPlaces): Access {
  const { collector, settings } = plan;
  if (settings.base_url) {
    const credentials = credentialsOf(name, plan, surroundings);
    const { certain, suspected } = secretsInQuery(text(fields(settings).path) ?? '');
    return {
      baseUrl: settings.base_url,
      credentials: {
        ...credentials,
        secrets: () => [...credentials.secrets(), ...certain],
        suspectedSecrets: suspected,
      },
      readTls: tlsReader(name, plan, surroundings),
    };
  }
  if (collector.local) {
    const readOwnKey = ownKeyReader(name, plan, surroundings);
    const readEnvironment = () => programEnvironment(surroundings, secretPlaces, readOwnKey());
    const local = collector.local(settings, { folder: surroundings.folder, readEnvironment });
    return { ...local, credentials: NO_CREDENTIALS, readTls: () => ({}) };
  }
  if (!collector.access) throw new UsageError(`sources.${name} needs base_url.`);
  return collector.access.find(settings, { ...surroundings, name, timeoutMs: settings.timeout });
}

/** Finds one of a source's secrets, and checks that it is there. */
function findSecret(
  source: string,
  settings: SourceSettings,
  { folder, variables }: Surroundings,
  setting: keyof typeof SECRET_NOUNS,
) {
  const noun = SECRET_NOUNS[setting];
  const variable = settings[`${setting}_env`] ?? variableOf(settings.type, setting.toUpperCase());
  const file = setting === 'client_id' ? undefined : settings[`${setting}_file`];
  const path = file && resolve(folder, file);
  const place = path ?? mention(variable, `${setting}_env`);
  const read = checkedNowAndLater(() => {
    const value = path ? readText(path, `sources.${source}.${setting}_file`).trim() : readSecret(variables, variable);
    if (!value) throw new UsageError(`sources.${source} has no ${noun}. Put it in ${place}.`);
    if (fitsInHeader(value)) return value;
    throw new UsageError(
      `The ${noun} in ${place} has spaces, line breaks or unusual characters. It should stand alone.`,
    );
  });
  return { read, place, variable };
}

const namesKey = (settings: SourceSettings) => Boolean(settings.api_key_env ?? settings.api_key_file);

/** Returns the function that gives a program's key under the name of its variable. */
function ownKeyReader(
  source: string,
  { settings }: SourcePlan,
  surroundings: Surroundings,
): () => Record<string, string> {
  if (!namesKey(settings)) return () => ({});
  const key = findSecret(source, settings, surroundings, 'api_key');
  return () => ({ [key.variable]: key.read() });
}

function credentialsOf(source: string, { collector, settings }: SourcePlan, surroundings: Surroundings): Credentials {
  const secret = (setting: keyof typeof SECRET_NOUNS) => findSecret(source, settings, surroundings, setting);

  const { auth } = collector;
  if (auth.kind === 'none') return NO_CREDENTIALS;
  if (auth.kind === 'key') {
    if (auth.mustBeNamed && !namesKey(settings)) {
      return { ...NO_CREDENTIALS, advice: 'No key was sent. If the API needs one, set api_key_env or api_key_file.' };
    }
    if (
      auth.isOptional &&
      !settings.auth_user &&
      !namesKey(settings) &&
      !readSecret(surroundings.variables, variableOf(settings.type, 'API_KEY'))
    ) {
      const advice = `No key was sent. Give a key or a client certificate that has ${auth.needs}.`;
      return { ...NO_CREDENTIALS, advice };
    }
    const key = secret('api_key');
    const header = {
      name: settings.auth_header ?? auth.header ?? 'Authorization',
      // The type's own scheme belongs to its own header.
      scheme: settings.auth_scheme ?? (settings.auth_header ? undefined : auth.scheme),
      user: settings.auth_user,
    };
    return apiKey(header, key.read, `Check the key in ${key.place}: it needs ${auth.needs}.`);
  }
  const id = secret('client_id');
  const clientSecret = secret('client_secret');
  const advice = `Check the client in ${id.place} and ${clientSecret.place}: it needs ${auth.needs}.`;
  return oauthClient(auth.token, id.read, clientSecret.read, advice);
}

function tlsReader(source: string, { settings }: SourcePlan, { folder }: Surroundings): () => Tls {
  function pem(setting: 'ca_file' | 'client_cert_file' | 'client_key_file'): string | undefined {
    const path = settings[setting];
    const text = path && readText(resolve(folder, path), `sources.${source}.${setting}`);
    if (text === undefined || text.includes('-----BEGIN ')) return text;
    throw new UsageError(`sources.${source}.${setting}: ${path} is not in the PEM format.`);
  }
  const read = checkedNowAndLater(() => ({
    ca: pem('ca_file'),
    cert: pem('client_cert_file'),
    key: pem('client_key_file'),
  }));
  try {
    if (settings.client_cert_file) createSecureContext(read());
  } catch (error) {
    throw new UsageError(`sources.${source}: the client certificate and its key cannot be used (${messageOf(error)}).`);
  }
  return read;
}
