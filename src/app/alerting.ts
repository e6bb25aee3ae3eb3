import { hash } from 'node:crypto';
import { unescape as unescapeUrl } from 'node:querystring';
import type { z } from 'zod';
import type { ChannelType } from '../alerts/channels/channel.ts';
import { discord } from '../alerts/channels/discord.ts';
import { ntfy } from '../alerts/channels/ntfy.ts';
import { slack } from '../alerts/channels/slack.ts';
import { webhook } from '../alerts/channels/webhook.ts';
import { type Rule, type RuleSchema, watchedSources } from '../alerts/rule.ts';
import { clusterDegraded, diskFull, replicaDown } from '../alerts/rules/clusters.ts';
import { feedStale } from '../alerts/rules/feeds.ts';
import { inStock, priceBelow } from '../alerts/rules/offers.ts';
import { MINUTE_MS } from '../model/duration.ts';
import { UsageError } from '../model/errors.ts';
import { suggestion } from '../model/spelling.ts';
import { mention, readSecret, type Variables } from '../settings/environment.ts';
import { choice, named, oneOf, section, variableName } from '../settings/fields.ts';
import type { Source } from './settings.ts';

/** By `type`. */
const CHANNEL_TYPES: Record<string, ChannelType> = { slack, discord, ntfy, webhook };

/** By `when`. */
const RULES: Record<string, RuleSchema> = {
  in_stock: inStock,
  price_below: priceBelow,
  replica_down: replicaDown,
  cluster_degraded: clusterDegraded,
  disk_full: diskFull,
  feed_stale: feedStale,
};

export interface Channel {
  name: string;
  format: ChannelType;
  /** Both are secrets. */
  url: string;
  authorization: string | undefined;
}

const channelSchema = section({
  type: choice(Object.keys(CHANNEL_TYPES)),
  url_env: variableName,
  token_env: variableName.optional(),
});

export const alertFields = { channels: named(channelSchema).nullish(), alerts: named(oneOf('when', RULES)).nullish() };

export function buildAlerting(
  file: z.output<z.ZodObject<typeof alertFields>>,
  sources: Source[],
  variables: Variables,
): { channels: Channel[]; rules: Rule[] } {
  const channels = Object.entries(file.channels ?? {}).map(([name, settings]) =>
    buildChannel(name, settings, variables),
  );
  const rules = Object.entries(file.alerts ?? {}).map(([name, plan]) => buildRule(name, plan, sources));
  const names = channels.map(({ name }) => name);
  for (const rule of rules) {
    const unknown = rule.notify.find((name) => !names.includes(name));
    const advice = unknown && names.length > 0 ? suggestion(unknown, names) : 'Add it under channels.';
    if (unknown) throw new UsageError(`alerts.${rule.name}.notify: there is no channel "${unknown}". ${advice}`);
  }
  return { channels, rules };
}

function buildChannel(
  name: string,
  { type, url_env, token_env }: z.output<typeof channelSchema>,
  variables: Variables,
): Channel {
  const url = URL.parse(readSecret(variables, url_env) ?? '');
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(
      `channels.${name} has no address. Put one that starts with https:// in ${mention(url_env, 'url_env')}.`,
    );
  }
  const token = token_env && readSecret(variables, token_env);
  if (token_env && !/^[!-~]+$/.test(token ?? '')) {
    throw new UsageError(`channels.${name} has no usable token. Put it in ${mention(token_env, 'token_env')}.`);
  }
  // fetch refuses an address with a password in it, and quotes the address in doing so.
  const login =
    url.username && `Basic ${Buffer.from(unescapeUrl(`${url.username}:${url.password}`)).toString('base64')}`;
  Object.assign(url, { username: '', password: '' });
  return {
    name,
    format: CHANNEL_TYPES[type] ?? webhook,
    url: url.href,
    authorization: token ? `Bearer ${token}` : login || undefined,
  };
}

function buildRule(name: string, { settings, ...condition }: z.output<RuleSchema>, sources: Source[]): Rule {
  const watched = watchedSources(condition, sources);
  const intervalMs = Math.max(0, ...watched.map((source) => source.intervalMs));
  const scope = [
    settings.when,
    condition.filters,
    watched.map((source) => [source.name, source.feeds.map((feed) => feed.name)]),
  ];
  return {
    ...condition,
    name,
    when: settings.when,
    notify: [...new Set(settings.notify)],
    forMs: settings.for ?? condition.defaultForMs,
    // Of the offers that vanish, about a quarter are back at the next poll, so this always spans several polls.
    resolveAfterMs: settings.resolve_after ?? Math.max(3 * intervalMs, Math.min(10 * intervalMs, 15 * MINUTE_MS)),
    scopeDigest: hash('sha256', JSON.stringify(scope)),
  };
}
