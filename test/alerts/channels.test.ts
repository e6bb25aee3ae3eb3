import { expect, test } from 'vitest';
import { closingOf } from '../../src/alerts/incidents.ts';
import { messagesOf } from '../../src/alerts/message.ts';
import { send } from '../../src/alerts/send.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { KEYS } from '../support/provider.ts';
import { receiver } from '../support/receiver.ts';
import { range } from '../support/ticks.ts';

const HOSTILE = `<!channel> @everyone **[click](https://example.com)** \r\nPriority: max ${'&😀'.repeat(400)}`;

async function sendTo(type, count, { reply, address = (url) => url, token, public_url, labelsOf = () => ({}) } = {}) {
  const inbox = await receiver(reply);
  const own = {
    pagerduty: { routing_key_env: 'TOKEN', base_url: inbox.url },
    telegram: { token_env: 'TOKEN', chat_id: -100123, base_url: `${inbox.url}/` },
  };
  const settings = {
    sources: { p: { type: 'prime' } },
    channels: { c: { type, ...(own[type] ?? { url_env: 'URL', token_env: token && 'TOKEN' }) } },
    alerts: { r: { when: 'replica_down' } },
    public_url,
  };
  const { channels, rules } = buildSettings(settings, 'test', {
    ...KEYS,
    URL: address(`${inbox.url}/secret-path`),
    TOKEN: token,
  });
  const notifications = range(0, count).map((index) => ({
    kind: 'firing',
    name: HOSTILE,
    labels: labelsOf(index),
    report: { text: 'is down.', facts: { index } },
  }));
  const [message] = messagesOf(rules[0], notifications, new Date()).messages;
  return {
    message,
    refusal: await send(channels[0], message),
    request: inbox.requests[0],
    channel: channels[0],
    inbox,
  };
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
    'It answered 302 (No hook at /[key]). A redirect is not followed, so check its address.',
  );
});

test.each([
  ['webhook', 400, 'set_aside'],
  ['ntfy', 413, 'set_aside'],
  ['webhook', 404, 'wait'],
  ['webhook', 503, 'wait'],
  ['slack', 500, 'retry'],
  ['discord', 429, 'wait'],
  ['discord', 404, 'gone'],
])("when %s answers %i, the refusal is of the kind %s and has the service's reason", async (type, status, kind) => {
  const { refusal } = await sendTo(type, 1, { reply: () => ({ status, body: { message: 'No\nthanks' } }) });
  expect(refusal).toMatchObject({ kind, reason: expect.stringContaining(`${status} ({"message":"No\\nthanks"})`) });
});

test.each(['/api', '/api/v6'])('Discord is called not at %s, but where Retry-After is in seconds', async (path) => {
  const { request, refusal } = await sendTo('discord', 1, {
    address: (url) => url.replace('/secret', `${path}/webhooks/1/secret`),
    reply: () => ({ status: 429, headers: { 'retry-after': '1.5' }, body: {} }),
  });
  expect([request.url.pathname, refusal.retryAfterMs]).toEqual(['/api/v10/webhooks/1/secret-path', 1500]);
});

const TOKENS = { pagerduty: '0123456789abcdef0123456789abcdef', telegram: '110201543:AAH-simulated_token' };

test.each([1, 400])('PagerDuty gets an event within its limits and can resolve it, for %i subjects', async (count) => {
  const { request, message, channel, inbox } = await sendTo('pagerduty', count, { token: TOKENS.pagerduty });
  const { payload } = request.body;
  expect(request.url.pathname).toBe('/v2/enqueue');
  expect(request.body).toMatchObject({ routing_key: TOKENS.pagerduty, event_action: 'trigger' });
  expect(payload).toMatchObject({ severity: 'critical', source: expect.any(String), timestamp: message.time });
  expect(payload.summary.length).toBeLessThanOrEqual(1024);
  expect(Number(request.headers['content-length'])).toBeLessThan(512_000);
  await send(channel, closingOf({ ...message, incident: 'i' }));
  expect(inbox.taken[1]).toEqual({ routing_key: TOKENS.pagerduty, event_action: 'resolve', dedup_key: 'i' });
});

test.each([1, 400])('Telegram gets no mention and no markup, within its limit, for %i subjects', async (count) => {
  const { body, url } = (await sendTo('telegram', count, { token: TOKENS.telegram })).request;
  expect(url.pathname).toBe(`/bot${TOKENS.telegram}/sendMessage`);
  expect(body).toEqual({ chat_id: '-100123', text: expect.any(String), link_preview_options: { is_disabled: true } });
  expect(body.text.length).toBeLessThanOrEqual(4096);
  expect(body.text).not.toContain('@everyone');
});

test.each([
  ['pagerduty', 400, 'Invalid routing key', 'wait', 0],
  ['pagerduty', 400, { errors: ["'summary' is missing or blank"] }, 'set_aside', 0],
  ['pagerduty', 429, 'Request Limit Exceeded', 'wait', 0],
  ['telegram', 400, { description: 'Bad Request: chat not found' }, 'wait', 0],
  ['telegram', 400, { description: 'Bad Request: message is too long' }, 'set_aside', 0],
  ['telegram', 401, { description: 'Unauthorized' }, 'wait', 0],
  ['telegram', 429, { parameters: { retry_after: 34 } }, 'wait', 34_000],
])('when %s answers %i with %j, the refusal is of the kind %s', async (type, status, body, kind, retryAfterMs) => {
  const { refusal } = await sendTo(type, 1, { token: TOKENS[type], reply: () => ({ status, body }) });
  expect(refusal).toMatchObject({ kind, retryAfterMs });
});

test.each(Object.keys(TOKENS))("a refusal does not give %s's secret away", async (type) => {
  const reply = ({ url, body }) => ({ status: 404, body: `${encodeURIComponent(url.pathname)} ${body.routing_key}` });
  const { reason } = (await sendTo(type, 1, { token: TOKENS[type], reply })).refusal;
  expect(reason).toContain('[key]');
  expect(reason).not.toContain(TOKENS[type].slice(-16));
});

const PAGE = '<!DOCTYPE html><title>Sign in</title>';

test.each([
  ['slack', { ok: false, error: 'not_authed' }, 'set_aside'],
  ['slack', { ok: false, error: 'ratelimited' }, 'wait'],
  ['slack', { ok: false, error: 'internal_error' }, 'retry'],
  ['slack', 'channel_is_archived', 'set_aside'],
  ['slack', { success: false, error: 'no such room' }, 'set_aside'],
  ['slack', PAGE, 'set_aside'],
  ['telegram', { ok: false, error_code: 400, description: 'Bad Request: message is too long' }, 'set_aside'],
  ['telegram', { ok: false, error_code: 400, description: 'Bad Request: chat not found' }, 'wait'],
  ['telegram', { ok: false, error_code: 429, parameters: { retry_after: 3 } }, 'wait'],
  ['pagerduty', { status: 'invalid event', message: 'Event object is invalid' }, 'set_aside'],
  ['discord', { code: 50006, message: 'Cannot send an empty message' }, 'set_aside'],
  ['ntfy', { code: 42908, http: 429, error: 'limit reached' }, 'wait'],
  ['ntfy', PAGE, 'set_aside'],
  ['webhook', { ok: false }, 'set_aside'],
  ['webhook', { errcode: 310000, errmsg: 'sign not match' }, 'set_aside'],
  ['webhook', 'Webhook message delivery failed with error: the endpoint returned HTTP error 413', 'set_aside'],
])('when %s answers 200 with %j, that is a refusal of the kind %s', async (type, body, kind) => {
  const { refusal } = await sendTo(type, 1, { token: TOKENS[type], reply: () => ({ body }) });
  expect(refusal).toMatchObject({ kind, reason: expect.stringMatching(/^It answered 200 with (an error|a web page)/) });
});

test.each([
  ['slack', { body: 'ok' }],
  ['slack', { body: { ok: true, warning: 'missing_charset' } }],
  ['telegram', { body: { ok: true, result: { text: '"ok":false' } } }],
  ['pagerduty', { status: 202, body: { status: 'success', message: 'Event processed' } }],
  ['discord', { body: { id: '1', content: 'Down' } }],
  ['ntfy', { body: { id: 'a', event: 'message', message: 'Down' } }],
  ['webhook', { body: { errcode: 0, errmsg: 'ok' } }],
  ['webhook', { body: PAGE }],
  ['webhook', { status: 303, headers: { location: '/result' }, body: '' }],
  ['webhook', { status: 302, headers: { location: 'https://script.googleusercontent.com/macros/echo' }, body: '' }],
])('when %s answers %j, it has taken the message', async (type, answer) => {
  const { refusal, inbox } = await sendTo(type, 1, { token: TOKENS[type], reply: () => answer });
  expect(refusal).toBeNull();
  expect(inbox.requests).toHaveLength(1);
});

test.each([301, 302, 307, 308])('a message that is redirected with %i is set aside', async (status) => {
  const reply = () => ({ status, headers: { location: '/login' }, body: '' });
  expect((await sendTo('webhook', 1, { reply })).refusal.kind).toBe('set_aside');
});

const PAGES = 'https://example.com/gpus';
const onNode = (index) => ({ source: 's', cluster_id: 'c', replica_id: `r${index}`, node_id: `<@a>)|${index}.end` });

/** Each function returns the addresses that the service would show as links, after checking its size limit. */
const LINKS = {
  slack({ body }) {
    const links = body.blocks[2].elements[0].elements.filter(({ type }) => type === 'link');
    expect(links.map(({ url, text }) => url + text).join('').length).toBeLessThanOrEqual(3000);
    return links.map(({ url }) => url);
  },
  discord({ body }) {
    expect(body.content.length).toBeLessThanOrEqual(2000);
    return body.content.match(/(?<=\[Open[a-z ]*\]\(<)\S+(?=>\)$)/gm);
  },
  telegram({ body }) {
    expect(body.text.length).toBeLessThanOrEqual(4096);
    return body.text.match(/https:\S+$/gm);
  },
  ntfy({ body, url }) {
    expect(Buffer.byteLength(body)).toBeLessThanOrEqual(3000);
    expect(body.split('\n').at(-1)).toBe(url.searchParams.get('click'));
    return body.match(/https:\S+$/gm);
  },
  pagerduty: ({ body }) => [body.client_url, ...body.links.map(({ href }) => href)],
  webhook: ({ body }) => [body.url, ...body.alerts.map(({ url }) => url)],
};

test.each(Object.keys(LINKS))(
  '%s links to each node and to the cluster that they share, with whole links',
  async (type) => {
    const linksFor = async (count) => {
      const { request } = await sendTo(type, count, { token: TOKENS[type], public_url: `${PAGES}/`, labelsOf: onNode });
      return new Set(LINKS[type](request));
    };
    const nodes = range(0, 100).map((index) => `${PAGES}/nodes/s/%3C%40a%3E%29%7C${index}.end`);
    expect(await linksFor(1)).toEqual(new Set([nodes[0]]));
    const many = await linksFor(400);
    expect(many.size).toBeGreaterThan(1);
    expect(many).toEqual(new Set([`${PAGES}/clusters/s/c`, ...nodes.slice(0, many.size - 1)]));
  },
);

test.each([
  [
    'a subject past the first hundred is elsewhere',
    101,
    (index) => ({ source: index < 100 ? 's' : 't', cluster_id: 'c' }),
    'alerts',
  ],
  ['its page has too long an address', 1, () => ({ source: 's', cluster_id: 'é'.repeat(200) }), 'alerts'],
  ['it has no subject, as a test has none', 1, () => ({}), 'alerts'],
  ['one GPU is in two markets', 2, (index) => ({ gpu: 'B200', market: ['spot', 'on_demand'][index] }), 'gpus/B200'],
])('a message links to a wider page when %s', async (_case, count, labelsOf, path) => {
  const { body } = (await sendTo('webhook', count, { public_url: PAGES, labelsOf })).request;
  expect([body.url, body.sharedPath]).toEqual([`${PAGES}/${path}`, undefined]);
});

test.each([
  ['https://me:secret@example.com', 'must have no user, password, query or fragment'],
  ['https://example.com/?a=1', 'must have no user, password, query or fragment'],
  ['https://example.com/#top', 'must have no user, password, query or fragment'],
  ['example.com:8080', 'starts with https://'],
  [`https://example.com/${'a'.repeat(200)}`, 'at most 200 characters'],
])('the public_url %s is refused', (public_url, message) => {
  expect(() => buildSettings({ public_url, sources: { p: { type: 'prime' } } }, 'test', KEYS)).toThrow(message);
});
