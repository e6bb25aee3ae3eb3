import { StringDecoder } from 'node:string_decoder';
import { promisify } from 'node:util';
import { brotliDecompress, gunzip, inflate, inflateRaw } from 'node:zlib';
import { codeOf, PollError } from '../model/errors.ts';
import { MAX_BODY_BYTES, MAX_BODY_CONTAINERS, megabytes } from './limits.ts';

export interface Body {
  text: string;
  bytes: number;
}

export const ACCEPTED_ENCODINGS = 'gzip, deflate, br';
/** No server compresses an answer more often, and each time costs as much as a whole answer. */
const MAX_ENCODINGS = 5;

export const tooLarge = (what: string) =>
  new PollError('too_large', `${what} answered with more than ${megabytes(MAX_BODY_BYTES)}. Check base_url.`);

/** The limit on size holds for what the chunks are decompressed to, as it did while they were received. */
export async function readBody(chunks: Buffer[], encodings: string | null, what: string): Promise<Body> {
  if (!encodings) return decode(chunks);
  let bytes: Buffer = Buffer.concat(chunks.splice(0));
  const outermostFirst = encodings.toLowerCase().split(',').reverse().slice(0, MAX_ENCODINGS);
  try {
    for (const encoding of outermostFirst) if (bytes.length > 0) bytes = await decompress(bytes, encoding.trim());
  } catch (error) {
    throw codeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge(what) : error;
  }
  return decode([bytes]);
}

/** The chunks are not joined first. V8 answers a few megabytes of new buffers with a collection of its whole heap. */
function decode(chunks: Buffer[]): Body {
  const decoder = new StringDecoder();
  const text = [...chunks.map((chunk) => decoder.write(chunk)), decoder.end()].join('');
  return { text: text.replace(/^\uFEFF/, ''), bytes: chunks.reduce((sum, { length }) => sum + length, 0) };
}

async function decompress(bytes: Buffer, encoding: string): Promise<Buffer> {
  const limit = { maxOutputLength: MAX_BODY_BYTES };
  if (encoding === 'gzip' || encoding === 'x-gzip') return promisify(gunzip)(bytes, limit);
  if (encoding === 'br') return promisify(brotliDecompress)(bytes, limit);
  if (encoding !== 'deflate') return bytes;
  // Some servers leave out the header that the standard asks for, whose first byte ends in 8.
  return promisify(bytes.readUInt8() % 16 === 8 ? inflate : inflateRaw)(bytes, limit);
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
