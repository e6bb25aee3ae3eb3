/** PagerDuty's Events API v2. */
import { hash } from 'node:crypto';
import type { Message } from '../../model/alert.ts';
import { choice, variableName } from '../../settings/fields.ts';
import { baseUrl, channelSettings, defineChannel } from './channel.ts';
import { asItIs, bodyOf, linksOf, shorten } from './layout.ts';

const MAX_SUMMARY = 1024;
const MAX_SOURCE = 255;
/** A whole event may have 512 kB. */
const MAX_DETAILS = 64_000;
const MAX_LINKS = 16_000;

const settings = channelSettings({
  routing_key_env: variableName.describe("The variable that holds the key of a service's Events API v2 integration."),
  severity: choice(['critical', 'error', 'warning', 'info'])
    .prefault('critical')
    .describe('The severity of its incidents.'),
  base_url: baseUrl('https://events.pagerduty.com'),
});

function payloadOf(message: Message, severity: string) {
  const only = message.count === 1 ? message.alerts[0] : undefined;
  return {
    // The summary is all that a call or a text message gives.
    summary: shorten(only?.text ?? message.title, MAX_SUMMARY, asItIs),
    source: shorten(only?.subject ?? 'gpuledger', MAX_SOURCE, asItIs),
    severity,
    timestamp: message.time,
    group: message.rule,
    class: message.when,
    custom_details: { title: message.title, alerts: bodyOf(message, MAX_DETAILS, asItIs) },
  };
}

export const pagerduty = defineChannel(settings, ({ routing_key_env, severity, base_url }, read) => {
  const routing_key = read.token(routing_key_env, 'routing_key_env');
  return {
    url: `${base_url}/v2/enqueue`,
    secrets: [routing_key],
    incidentKeyDigest: hash('sha256', routing_key).slice(0, 16),
    // A key takes about 120 events a minute.
    pauseMs: 500,
    settingsFault: /routing.key/i,
    errorStatusIn: ({ status }) => (/invalid|error|fail/i.test(String(status)) ? 400 : undefined),
    format(message) {
      const event = { routing_key, dedup_key: message.incident ?? message.id };
      if (message.status === 'resolved') return { body: { ...event, event_action: 'resolve' } };
      const links = linksOf(message, MAX_LINKS, asItIs).map(({ url, text }) => ({ href: url, text }));
      return {
        body: {
          ...event,
          event_action: 'trigger',
          client: 'gpuledger',
          payload: payloadOf(message, severity),
          ...(message.url && { client_url: message.url, links }),
        },
      };
    },
  };
});
