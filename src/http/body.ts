import type { Response } from 'undici';
import { PollError } from '../model/errors.ts';
import { MAX_BODY_BYTES, MAX_BODY_CONTAINERS, megabytes } from './limits.ts';

/** Counts bytes as they are decompressed, so a small gzip cannot grow past the limit. */
export async function readBody(response: Response, what: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) {
      throw new PollError('too_large', `${what} answered with more than ${megabytes(MAX_BODY_BYTES)}. Check base_url.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Returns undefined if the text is not JSON. */
export function parseJson(text: string, what: string): unknown {
  if (occurrences(text, '{') + occurrences(text, '[') > MAX_BODY_CONTAINERS) {
    throw new PollError('too_large', `${what} answered with more than ${MAX_BODY_CONTAINERS} objects. Check base_url.`);
  }
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function occurrences(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}
