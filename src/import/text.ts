/** Reads a file, or standard input, as text. */
import { createReadStream } from 'node:fs';
import { codeOf, UserError } from '../model/errors.ts';

export const STANDARD_INPUT = '-';

/** The header must be within the first chunk. */
const CHUNK_LENGTH = 2 ** 18;

/** Every chunk but the last is full, even from a pipe that gives a line at a time. */
export async function* readText(path: string, encoding = 'utf-8'): AsyncGenerator<string, undefined> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const stream = path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_LENGTH });
  let text = '';
  try {
    for await (const bytes of stream) {
      text += decoder.decode(bytes, { stream: true });
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = '';
    }
    yield text + decoder.decode();
  } catch (error) {
    if (codeOf(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new UserError(
      `The file is not ${decoder.encoding.toUpperCase()} text. Save it as "CSV UTF-8", or name its encoding, ` +
        'as in --encoding windows-1252 or --encoding utf-16le.',
    );
  }
}
