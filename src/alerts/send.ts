import { fetch, type Response } from 'undici';
import { USER_AGENT } from '../http/exchange.ts';
import { retryAfterMs } from '../http/retry-after.ts';
import { hideSecrets } from '../http/secrets.ts';
import type { Message } from '../model/alert.ts';
import { SECOND_MS } from '../model/duration.ts';
import { codeOf } from '../model/errors.ts';
import { printable, text } from '../model/values.ts';
import type { Channel } from './channels/channel.ts';

export const SEND_TIMEOUT_MS = 10 * SECOND_MS;

/** These statuses say that the message is at fault, so sending it again would change nothing. */
const BAD_MESSAGE = [400, 413, 422];
const MAX_ANSWER_BYTES = 16_384;
const MAX_QUOTED = 200;

export interface Refusal {
  /** What is to be done: try again later, set the message aside, or stop using the address. */
  kind: 'retry' | 'bad_message' | 'gone';
  /** The reason never holds the address or the token, even if the service's answer does. */
  reason: string;
  retryAfterMs: number;
}

/** Makes one attempt. Returns null if the channel took the message. */
export async function send(channel: Channel, message: Message): Promise<Refusal | null> {
  const { connections, url, authorization } = channel;
  const { body, query = {}, headers } = channel.format(message);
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
    const answer = await startOf(response);
    return response.ok ? null : refusalOf(channel, response, answer);
  } catch (error) {
    return {
      kind: 'retry',
      reason: signal.aborted
        ? 'It did not answer in time.'
        : `It could not be reached (${codeOf(error) ?? 'network error'}).`,
      retryAfterMs: 0,
    };
  }
}

/** Reads no more of an answer than its start, which is where a service says what is wrong. */
async function startOf({ body, ok }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  if (ok) await body?.cancel();
  for await (const chunk of (!ok && body) || []) {
    chunks.push(chunk);
    if (Buffer.concat(chunks).length >= MAX_ANSWER_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}

function refusalOf(channel: Channel, { status, headers }: Response, answer: string): Refusal {
  const said = headers.get('content-type')?.includes('html') ? null : text(hideSecrets(answer, channel.secrets));
  const answered = `It answered ${status}${said ? ` (${printable(said.slice(0, MAX_QUOTED))})` : ''}.`;
  const wait = channel.retryAfterIn?.(answer);
  const refusal = { reason: answered, retryAfterMs: retryAfterMs(wait ? { get: () => wait } : headers) };
  if (status < 500 && channel.settingsFault?.test(answer))
    return { ...refusal, kind: 'retry', reason: `${answered} Check its settings.` };
  if (BAD_MESSAGE.includes(status)) return { ...refusal, kind: 'bad_message' };
  if (channel.finalStatuses?.includes(status)) {
    return { ...refusal, kind: 'gone', reason: `${answered} Give it a new address, and restart the worker.` };
  }
  const isPassing = status === 408 || status === 429 || status >= 500;
  return { ...refusal, kind: 'retry', reason: isPassing ? answered : `${answered} Check its address and its type.` };
}
