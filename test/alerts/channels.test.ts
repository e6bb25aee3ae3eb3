import { expect, test } from 'vitest';
import { messageAbout } from '../../src/alerts/message.ts';
import { send } from '../../src/alerts/send.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { KEYS } from '../support/provider.ts';
import { receiver } from '../support/receiver.ts';
import { range } from '../support/ticks.ts';

const HOSTILE = `<!channel> @everyone **[click](https://example.com)** \r\nPriority: max ${'&😀'.repeat(400)}`;

async function sendTo(type, count, { reply, address = (url) => url, token } = {}) {
  const inbox = await receiver(reply);
  const settings = {
    sources: { p: { type: 'prime' } },
    channels: { c: { type, url_env: 'URL', token_env: token && 'TOKEN' } },
    alerts: { r: { when: 'replica_down' } },
  };
  const { channels, rules } = buildSettings(settings, 'test', {
    ...KEYS,
    URL: address(`${inbox.url}/secret-path`),
    TOKEN: token,
  });
  const evaluations = range(0, count).map((index) => ({
    key: `${index}`,
    name: HOSTILE,
    text: 'is down.',
    facts: { index },
  }));
  const message = messageAbout(rules[0], 'firing', evaluations, new Date());
  return { message, refusal: await send(channels[0], message), request: inbox.requests[0] };
}

test.each([1, 400])('Slack gets plain text within its limits, for %i subjects', async (count) => {
  const { body } = (await sendTo('slack', count)).request;
  const [header, section] = body.blocks.map((block) => block.text);
  expect([header.type, section.type, body.mrkdwn]).toEqual(['plain_text', 'plain_text', false]);
  expect(header.text.length).toBeLessThanOrEqual(150);
  expect(section.text.length).toBeLessThanOrEqual(3000);
  expect(JSON.stringify(body)).not.toMatch(/[<>]|@everyone|&(?!amp;|lt;|gt;)/);
  expect(section.text).toMatch(count > 1 ? /…and 39\d more\. Rule: r$/ : /\nRule: r$/);
});

test.each([1, 400])('Discord gets no mention and no markup, within its limit, for %i subjects', async (count) => {
  const { body, url } = (await sendTo('discord', count)).request;
  expect(body.content.length).toBeLessThanOrEqual(2000);
  expect([body.allowed_mentions, url.searchParams.get('wait')]).toEqual([{ parse: [] }, 'true']);
  expect(body.content).toContain('\\<!channel\\> @\u200Beveryone \\*\\*\\[click\\]');
});

test.each([1, 400])(
  "ntfy gets none of a provider's text in its headers, within its limit, for %i subjects",
  async (count) => {
    const { body, url, headers } = (await sendTo('ntfy', count, { token: 'tk_1' })).request;
    expect(Buffer.byteLength(body)).toBeLessThanOrEqual(4096);
    expect(url.searchParams.get('title')).toMatch(/^Down: [^\r\n]+$/);
    expect(headers.authorization).toBe('Bearer tk_1');
    expect(JSON.stringify(headers)).not.toMatch(/everyone|priority/i);
  },
);

test('a webhook gets the message itself, and a login in its address as a header', async () => {
  const { message, request } = await sendTo('webhook', 2, { address: (url) => url.replace('//', '//me:p%40ss@') });
  expect(request.body).toEqual(message);
  expect(request.headers).toMatchObject({ 'idempotency-key': message.id, authorization: `Basic ${btoa('me:p@ss')}` });
});

test('a refusal does not give the address away, and a redirect is not followed', async () => {
  const reply = () => ({ status: 302, headers: { location: '/elsewhere' }, body: 'No hook at /secret-path' });
  expect((await sendTo('webhook', 1, { reply })).refusal.reason).toBe(
    'It answered 302 (No hook at /[key]). Check its address and its type.',
  );
});

test.each([
  ['webhook', 400, 'bad_message'],
  ['ntfy', 413, 'bad_message'],
  ['webhook', 404, 'retry'],
  ['slack', 500, 'retry'],
  ['discord', 429, 'retry'],
  ['discord', 404, 'gone'],
])("when %s answers %i, the refusal is of the kind %s and has the service's reason", async (type, status, kind) => {
  const { refusal } = await sendTo(type, 1, { reply: () => ({ status, body: { message: 'No\nthanks' } }) });
  expect(refusal).toMatchObject({ kind, reason: expect.stringContaining(`${status} ({"message":"No\\nthanks"})`) });
});

test('Discord is called under the version whose Retry-After is in seconds', async () => {
  const { request, refusal } = await sendTo('discord', 1, {
    address: (url) => url.replace('/secret', '/api/webhooks/1/secret'),
    reply: () => ({ status: 429, headers: { 'retry-after': '1.5' }, body: {} }),
  });
  expect([request.url.pathname, refusal.retryAfterMs]).toEqual(['/api/v10/webhooks/1/secret-path', 1500]);
});
