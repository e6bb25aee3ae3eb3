import type { Response } from 'undici';
import { PollError } from '../model/errors.ts';
import { MAX_BODY_BYTES, MAX_BODY_CONTAINERS, megabytes } from './limits.ts';

export interface Body {
  text: string;
  bytes: number;
}

/**
 * Counts bytes as they are decompressed, so a small gzip cannot grow past the limit. Each chunk is decoded as it comes,
 * as buffers that wait for the rest of an answer stay in memory until the next full garbage collection.
 */
export async function readBody(response: Response, what: string): Promise<Body> {
  const decoder = new TextDecoder();
  let text = '';
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) {
      throw new PollError('too_large', `${what} answered with more than ${megabytes(MAX_BODY_BYTES)}. Check base_url.`);
    }
    text += decoder.decode(chunk, { stream: true });
  }
  return { text: text + decoder.decode(), bytes: size };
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
