import { fetch } from 'undici';
import { USER_AGENT } from '../http/exchange.ts';
import { retryAfterMs } from '../http/retry-after.ts';
import type { Message } from '../model/alert.ts';
import { SECOND_MS } from '../model/duration.ts';
import { codeOf } from '../model/errors.ts';
import type { Channel } from './channels/channel.ts';

export const SEND_TIMEOUT_MS = 10 * SECOND_MS;

export interface Refusal {
  /** The reason never holds the address, nor the answer, which could quote it. */
  reason: string;
  retryAfterMs: number;
}

/** Makes one attempt. Returns null if the channel took the message. */
export async function send(
  { format, connections, url, authorization }: Channel,
  message: Message,
): Promise<Refusal | null> {
  const { body, query = {}, headers } = format(message);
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
    await response.body?.cancel();
    if (response.ok) return null;
    const advice = response.status === 429 || response.status >= 500 ? '' : ' Check its address and its type.';
    return { reason: `It answered ${response.status}.${advice}`, retryAfterMs: retryAfterMs(response.headers) };
  } catch (error) {
    return {
      reason: signal.aborted
        ? 'It did not answer in time.'
        : `It could not be reached (${codeOf(error) ?? 'network error'}).`,
      retryAfterMs: 0,
    };
  }
}
