/** A source is a collector with a user's settings. These are the settings that every source takes. */
import * as z from 'zod';
import type { Endpoint } from '../http/client.ts';
import type { Pacer } from '../http/pacer.ts';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import { duration, numeric, section, variableName, word } from '../settings/fields.ts';
import type { Auth, Collector, Feed, Timing } from './collector.ts';

/** A feed may have another timing than its source. See `timedFor`. */
export interface Source extends Timing {
  name: string;
  type: string;
  collector: Collector;
  feeds: Feed[];
  /** The source whose nodes this one's replicas describe. */
  describes?: string;
  endpoint: Endpoint & { pacer: Pacer };
}

/** Returns a source with the timing of one of its feeds. */
export const timedFor = (source: Source, feed: Feed | undefined): Source => ({ ...source, ...feed?.timing });

/** Returns the timing of each feed of some sources. */
export const timingsOf = (sources: Source[]): Timing[] =>
  sources.flatMap((source) => source.feeds.map((feed) => timedFor(source, feed)));

/** A collector adds this to its settings if one of its feeds can read its past. */
export const pastSettings = {
  backfill: duration(0, 3650 * DAY_MS)
    .prefault('90d')
    .describe('How much of the time before the first poll is read. 0s reads none.'),
};

const address = z
  .url({ protocol: /^https?$/, abort: true, error: "must be the API's address, starting with https:// or http://." })
  .refine(
    (url) => !/[@?#]/.test(url),
    'must have no user, password or query. A key goes in api_key_env or api_key_file, and a custom query in path.',
  )
  .transform((url) => url.replace(/\/+$/, ''));

const file = (what: string, more = '') =>
  word.optional().describe(`A file that holds ${what}, relative to the settings file.${more}`);
const variable = (what: string, name: string) =>
  variableName.optional().describe(`The variable that holds ${what}. The default is <TYPE>_${name}.`);

const AUTH_FIELDS = {
  api_key_env: variable('the key', 'API_KEY'),
  api_key_file: file('the key', ' It is read again for each request, so the key can be rotated.'),
  auth_header: z
    .string()
    .regex(/^[\w-]+$/, 'must be the name of a header, such as x-api-key.')
    .optional()
    .describe('The header that carries the key. It is usually Authorization.'),
  auth_scheme: z
    .string()
    .regex(
      /^[\w-]{0,20}$/,
      'must be one word, such as Token, or "" for none. The key goes in api_key_env or api_key_file.',
    )
    .optional()
    .describe(
      'The word before the key, or "" for none. It is usually Bearer in Authorization, and none in another header.',
    ),
  auth_user: word
    .refine((name) => !name.includes(':'), 'must have no colon. The password goes in api_key_env or api_key_file.')
    .optional()
    .describe("A user name for HTTP's basic authentication. The key is then the password."),
  client_id_env: variable("the OAuth client's id", 'CLIENT_ID'),
  client_secret_env: variable("the OAuth client's secret", 'CLIENT_SECRET'),
  client_secret_file: file("the OAuth client's secret"),
};

const AUTH_SETTINGS: Record<Auth['kind'], string[]> = {
  none: [],
  key: ['api_key_env', 'api_key_file', 'auth_header', 'auth_scheme', 'auth_user'],
  oauth: ['client_id_env', 'client_secret_env', 'client_secret_file'],
};

/** These settings say how to log in at `base_url`. Where a collector finds the address, it finds these too. */
const WITH_BASE_URL = [...Object.keys(AUTH_FIELDS), 'ca_file', 'client_cert_file', 'client_key_file'];

function baseUrlField({ defaults, access, local }: Collector): z.ZodType<string | undefined> {
  if (access || local) return address.optional();
  return defaults.baseUrl ? address.prefault(defaults.baseUrl) : address;
}

function staleAfterField({ defaults }: Collector): z.ZodType<number | undefined> {
  const field = duration(SECOND_MS);
  if (defaults.staleAfter) return field.prefault(defaults.staleAfter).describe('How long a list holds, from its date.');
  return field
    .optional()
    .describe(
      'How long a snapshot holds. It must be longer than interval. The default is three intervals, and at least 2m.',
    );
}

const commonFields = (collector: Collector) => ({
  type: z.string().describe(`This source reads ${collector.title}.`),
  base_url: baseUrlField(collector).describe("The API's address."),
  interval: duration(SECOND_MS)
    .prefault(collector.defaults.interval)
    .describe('The time between polls, which is 1s or more.'),
  stale_after: staleAfterField(collector),
  timeout: duration(1).prefault('20s').describe('How long one request may take, with its whole body.'),
  requests_per_second: numeric(z.number().min(0.01))
    .prefault(collector.defaults.requestsPerSecond)
    .describe('The most requests that one worker sends for this source.'),
  ca_file: file("the certificates to check the API's against, in place of the system's"),
  client_cert_file: file('a client certificate'),
  client_key_file: file("the client certificate's private key"),
});

export type SourceSettings = z.output<z.ZodObject<ReturnType<typeof commonFields> & typeof AUTH_FIELDS>>;

export const timingFor = (intervalMs: number): Timing => ({
  intervalMs,
  staleAfterMs: Math.max(3 * intervalMs, 2 * MINUTE_MS),
});

export const staleAfterMs = ({ interval, stale_after }: SourceSettings): number =>
  stale_after ?? timingFor(interval).staleAfterMs;

export interface SourcePlan {
  collector: Collector;
  settings: SourceSettings;
}

export function sourceSchema(collector: Collector): z.ZodType<SourcePlan> {
  const authFields = Object.entries(AUTH_FIELDS).filter(([name]) => AUTH_SETTINGS[collector.auth.kind].includes(name));
  return section({ ...Object.fromEntries(authFields), ...commonFields(collector), ...collector.settings })
    .superRefine(checkTogether)
    .superRefine((settings, context) => checkOneWayIn(collector, settings, context))
    .superRefine((settings, context) => collector.check?.(settings, context))
    .transform((settings) => ({ collector, settings }));
}

function checkTogether(settings: SourceSettings, context: z.RefinementCtx): void {
  if (staleAfterMs(settings) <= settings.interval) {
    const message = 'must be longer than interval, or every poll would be followed by a gap. Three times is usual.';
    context.addIssue({ code: 'custom', path: ['stale_after'], message });
  }
  for (const secret of ['api_key', 'client_secret'] as const) {
    if (settings[`${secret}_env`] && settings[`${secret}_file`]) {
      context.addIssue(`has both ${secret}_env and ${secret}_file. Keep one.`);
    }
  }
  if (settings.auth_user && settings.auth_scheme !== undefined) {
    context.addIssue('has both auth_user and auth_scheme. With a user, the scheme is Basic, so remove auth_scheme.');
  }
  if (!settings.client_cert_file !== !settings.client_key_file) {
    context.addIssue('needs both client_cert_file and client_key_file, or neither.');
  }
}

/** A setting of the other way to connect would be ignored, and the user would not be who they think they are. */
function checkOneWayIn({ access }: Collector, settings: Record<string, unknown>, context: z.RefinementCtx): void {
  if (!access) return;
  const ignored = settings.base_url ? access.settings : WITH_BASE_URL;
  const message = settings.base_url
    ? 'cannot be used with base_url. Keep one.'
    : 'is used only with base_url. Add that, or remove this.';
  for (const name of ignored) {
    if (settings[name] !== undefined) context.addIssue({ code: 'custom', path: [name], message });
  }
}
