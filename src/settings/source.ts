/** The settings that every source takes, whatever its type. */
import { z } from 'zod';
import { MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import { DEFAULT_STARTUP_GRACE_MS } from '../model/states.ts';
import { duration, list, section, variableName, word } from './fields.ts';

export const baseUrl = z
  .url({ protocol: /^https?$/, abort: true, error: "must be the API's address, starting with https:// or http://." })
  .refine(
    (url) => !/[@?#]/.test(url),
    'must have no user, password or query. The key goes in api_key_env or api_key_file.',
  )
  .transform((url) => url.replace(/\/+$/, ''));

export const sourceFields = (defaultIntervalMs: number) => ({
  type: z.string(),
  api_key_env: variableName.optional(),
  api_key_file: word.optional(),
  auth_header: z
    .string()
    .regex(/^[\w-]+$/, 'must be the name of a header, such as x-api-key.')
    .default('Authorization'),
  interval: duration(SECOND_MS).default(defaultIntervalMs),
  stale_after: duration(SECOND_MS).optional(),
  timeout: duration(1).default(20 * SECOND_MS),
  requests_per_second: z.number().min(0.01).default(50),
});

export type SourceSettings = z.output<z.ZodObject<ReturnType<typeof sourceFields>>> & { base_url: string };

export const staleAfterMs = ({ interval, stale_after }: SourceSettings): number =>
  stale_after ?? Math.max(3 * interval, 2 * MINUTE_MS);

/** And those that every source of clusters takes. */
export const clusterSourceFields = {
  ...sourceFields(30 * SECOND_MS),
  startup_grace: duration(0).default(DEFAULT_STARTUP_GRACE_MS),
  statuses: section({
    up: list(word).optional(),
    down: list(word).optional(),
    starting: list(word).optional(),
    stopped: list(word).optional(),
  }).optional(),
};
