/** The setting by which a user adds headers to a source's requests. */
import * as z from 'zod';
import { word } from '../settings/fields.ts';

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

export const headersSetting = z.record(z.string(), word).superRefine((headers, context) => {
  for (const [name, value] of Object.entries(headers)) {
    const message = mistakeInHeader(name, value);
    if (message) context.addIssue({ code: 'custom', path: [name], message });
  }
});

/** A header wins over the client's own only if their names are in the same letter case. */
export const lowerCased = (headers: Record<string, string> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
