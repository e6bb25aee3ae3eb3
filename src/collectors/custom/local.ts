/** What a file and a command have in common as transports. */
import type { Reply } from '../../http/client.ts';
import { PollError } from '../../model/errors.ts';

/** Bytes that are not UTF-8 are refused, as a name that is read wrongly would begin another history. */
export function decodeText(bytes: Buffer, what: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new PollError(
      'bad_response',
      `${what} is not UTF-8 text, or is cut off. A spreadsheet must save it as "CSV UTF-8".`,
    );
  }
}

export const replyWith = (text: string): Reply => ({
  response: { ok: true, status: 200, headers: new Headers() },
  body: { text, bytes: Buffer.byteLength(text) },
});
