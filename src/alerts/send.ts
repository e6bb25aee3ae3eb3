import { fetch, type Response } from 'undici';
import { USER_AGENT } from '../http/exchange.ts';
import type { Message } from '../model/alert.ts';
import { SECOND_MS } from '../model/duration.ts';
import { codeOf } from '../model/errors.ts';
import { type Refusal, refusalIn } from './answer.ts';
import type { Channel } from './channels/channel.ts';
import { withLinks } from './links.ts';

export const SEND_TIMEOUT_MS = 10 * SECOND_MS;

const MAX_ANSWER_BYTES = 16_384;
/** These errors end a connection that was made, so the message may have arrived. */
const BROKEN_OFF = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_HEADERS_OVERFLOW|HPE_.*)$/;

/** Makes one attempt. Returns null if the channel took the message. */
export async function send(channel: Channel, message: Message): Promise<Refusal | null> {
  const { connections, url, authorization } = channel;
  const { body, query = {}, headers } = channel.format(withLinks(message, channel.publicUrl));
  const target = new URL(url);
  for (const [name, value] of Object.entries(query)) target.searchParams.set(name, value);
  const isText = typeof body === 'string';
  const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
  try {
    const response = await fetch(target, {
      method: 'POST',
      headers: {
        ...headers,
        ...(authorization && { authorization }),
        'content-type': isText ? 'text/plain; charset=utf-8' : 'application/json',
        'user-agent': USER_AGENT,
      },
      body: isText ? body : JSON.stringify(body),
      redirect: 'manual',
      signal,
      dispatcher: connections.dispatcher,
    });
    return refusalIn({ status: response.status, headers: response.headers, text: await startOf(response) }, channel);
  } catch (error) {
    if (signal.aborted) return { kind: 'retry', reason: 'It did not answer in time.', retryAfterMs: 0 };
    const code = codeOf(error) ?? 'network error';
    if (BROKEN_OFF.test(code)) return { kind: 'retry', reason: `It gave no whole answer (${code}).`, retryAfterMs: 0 };
    return { kind: 'wait', reason: `It could not be reached (${code}).`, retryAfterMs: 0 };
  }
}

/** Reads no more of an answer than its start, which is where a service says what is wrong. */
async function startOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of body ?? []) {
      chunks.push(chunk);
      if (Buffer.concat(chunks).length >= MAX_ANSWER_BYTES) break;
    }
  } catch {
    // The status has arrived, and it still counts if the body breaks off.
  }
  return Buffer.concat(chunks).toString();
}
