/** The settings that say what to ask an API. */
import { z } from 'zod';
import type { RequestOptions } from '../../http/http.ts';
import { formula } from '../../mapping/schema.ts';
import { choice, section, word } from '../../settings/fields.ts';
import { pagingSetting } from './paging.ts';

const KEY_HEADERS = /^authorization$|api-?key$/i;
const CLIENT_HEADERS = /^(host|connection|keep-alive|upgrade|expect|transfer-encoding|content-length)$/i;

function mistakeInHeader(name: string, value: string): string | undefined {
  if (!/^[\w-]+$/.test(name)) return 'is not the name of a header, such as x-team.';
  if (CLIENT_HEADERS.test(name)) return 'is set by gpuledger. Remove it.';
  if (KEY_HEADERS.test(name)) {
    return `would put a key in the settings. Name it with api_key_env or api_key_file, and write "auth_header: ${name}".`;
  }
  return /^[ -~]+$/.test(value) ? undefined : 'must have no line breaks or unusual characters.';
}

export const requestSettings = {
  path: z
    .string()
    .regex(
      /^\/[^#\p{Cc}]*$/u,
      'must start with "/" and have no "#", as in /v1/gpus?limit=100. The host goes in base_url.',
    )
    .optional()
    .describe('What follows base_url, with any query.'),
  method: choice(['GET', 'POST']).optional().describe('The default is POST with a body, and GET without one.'),
  body: z
    .union([z.string(), z.record(z.string(), z.unknown()), z.array(z.unknown())], 'must be a mapping, a list or text.')
    .optional()
    .describe('The body of a POST. A mapping or a list is sent as JSON, and text as it is.'),
  headers: z
    .record(z.string(), word)
    .superRefine((headers, context) => {
      for (const [name, value] of Object.entries(headers)) {
        const message = mistakeInHeader(name, value);
        if (message) context.addIssue({ code: 'custom', path: [name], message });
      }
    })
    .optional()
    .describe('Further headers. The key does not go here.'),
  paging: pagingSetting.optional().describe('How to get the next page. Without it, one answer is the whole list.'),
  complete: formula
    .optional()
    .describe('An expression on the last answer, such as "has_more = false". Unless it is true, the poll fails.'),
};

export const requestSchema = section(requestSettings).superRefine(checkRequest);

export type MappedRequest = z.output<z.ZodObject<typeof requestSettings>>;

export function checkRequest({ method, body }: MappedRequest, context: z.RefinementCtx): void {
  if (method === 'GET' && body !== undefined) {
    context.addIssue({ code: 'custom', path: ['body'], message: 'cannot be sent with GET. Write "method: POST".' });
  }
}

export function optionsOf({ method, body, headers: given = {} }: MappedRequest): RequestOptions {
  // A header wins over the client's own only if their names are in the same letter case.
  const headers = Object.fromEntries(Object.entries(given).map(([name, value]) => [name.toLowerCase(), value]));
  if (body === undefined) return { headers, body: method === 'POST' ? '' : undefined };
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return { headers: { 'content-type': 'application/json', ...headers }, body: text };
}
