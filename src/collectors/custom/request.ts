/** The settings that say what to ask an API. */
import * as z from 'zod';
import type { RequestOptions } from '../../http/http.ts';
import { formula } from '../../mapping/schema.ts';
import { choice, section } from '../../settings/fields.ts';
import { headersSetting, lowerCased } from '../headers.ts';
import { pagingSetting } from './paging.ts';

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
  headers: headersSetting.optional().describe('Further headers. The key does not go here.'),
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

export function optionsOf({ method, body, headers: given }: MappedRequest): RequestOptions {
  const headers = lowerCased(given);
  if (body === undefined) return { headers, body: method === 'POST' ? '' : undefined };
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return { headers: { 'content-type': 'application/json', ...headers }, body: text };
}
