/** Turns a source's settings into something that can be polled: it finds its secrets, and opens its endpoint. */
import { resolve } from 'node:path';
import { createSecureContext } from 'node:tls';
import { type Source, type SourcePlan, staleAfterMs } from '../collectors/source.ts';
import { Connections, type Tls } from '../http/connections.ts';
import { apiKey, type Credentials, NO_CREDENTIALS, oauthClient } from '../http/credentials.ts';
import { Pacer } from '../http/pacer.ts';
import { messageOf, PollError, UsageError } from '../model/errors.ts';
import { mention, proxies, readSecret, readText, type Variables } from '../settings/environment.ts';

export interface Surroundings {
  /** Paths in the settings are relative to this folder. */
  folder: string;
  variables: Variables;
}

export const variableOf = (type: string, ending: string): string => `${type.toUpperCase()}_${ending}`;

export function buildSource(name: string, plan: SourcePlan, surroundings: Surroundings): Source {
  const { collector, settings } = plan;
  return {
    name,
    type: settings.type,
    feeds: collector.feeds(settings, { name }),
    intervalMs: settings.interval,
    staleAfterMs: staleAfterMs(settings),
    endpoint: {
      baseUrl: settings.base_url,
      credentials: credentialsOf(name, plan, surroundings),
      connections: new Connections(proxies(surroundings.variables), tlsReader(name, plan, surroundings)),
      timeoutMs: settings.timeout,
      pacer: new Pacer(settings.requests_per_second),
    },
  };
}

/**
 * Calls `read` now, so that a mistake stops start-up. The function that it returns reads again, as files are rotated
 * under a running worker, and then a mistake fails only the poll.
 */
function checkedNowAndLater<Value>(read: () => Value): () => Value {
  read();
  return () => {
    try {
      return read();
    } catch (error) {
      throw new PollError('auth', messageOf(error));
    }
  };
}

function credentialsOf(
  source: string,
  { collector, settings }: SourcePlan,
  { folder, variables }: Surroundings,
): Credentials {
  function secret(noun: string, setting: string, chosenVariable: string | undefined, file?: string) {
    const variable = chosenVariable ?? variableOf(settings.type, setting.toUpperCase());
    const path = file && resolve(folder, file);
    const place = path ?? mention(variable, `${setting}_env`);
    const read = checkedNowAndLater(() => {
      const value = path ? readText(path, `sources.${source}.${setting}_file`).trim() : readSecret(variables, variable);
      if (!value) throw new UsageError(`sources.${source} has no ${noun}. Put it in ${place}.`);
      if (/^[!-~]+$/.test(value)) return value;
      throw new UsageError(
        `The ${noun} in ${place} has spaces, line breaks or unusual characters. It should stand alone.`,
      );
    });
    return { read, place };
  }

  const { auth } = collector;
  if (auth.kind === 'none') return NO_CREDENTIALS;
  if (auth.kind === 'key') {
    const key = secret('API key', 'api_key', settings.api_key_env, settings.api_key_file);
    const header = settings.auth_header ?? auth.header ?? 'Authorization';
    return apiKey(header, key.read, `Check the key in ${key.place}: it needs ${auth.needs}.`);
  }
  const id = secret('client id', 'client_id', settings.client_id_env);
  const clientSecret = secret(
    'client secret',
    'client_secret',
    settings.client_secret_env,
    settings.client_secret_file,
  );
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
