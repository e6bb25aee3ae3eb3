import { text } from 'node:stream/consumers';
import { serveHttp } from './provider.ts';

/** A channel's other end. `reply` may refuse a request, and what it does not refuse is in `taken`. */
export async function receiver(reply = () => undefined) {
  const inbox = { requests: [], taken: [], reply };
  inbox.url = await serveHttp(async (incoming) => {
    const { headers } = incoming;
    const sent = await text(incoming);
    const body = headers['content-type'] === 'application/json' ? JSON.parse(sent) : sent;
    const request = { url: new URL(incoming.url, inbox.url), headers, body, at: performance.now() };
    inbox.requests.push(request);
    const refusal = await inbox.reply(request);
    if (!refusal) inbox.taken.push(body);
    return refusal ?? { body: 'ok' };
  });
  return inbox;
}
