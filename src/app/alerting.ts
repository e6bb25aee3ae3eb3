/** Turns the settings under `alerts` and `channels` into rules and channels. */
import { hash } from 'node:crypto';
import { unescape as unescapeUrl } from 'node:querystring';
import { z } from 'zod';
import type { Channel, ChannelType } from '../alerts/channels/channel.ts';
import * as CHANNEL_TYPES from '../alerts/channels/registry.ts';
import { type Rule, type RulePlan, ruleSchema, watchedSources } from '../alerts/rule.ts';
import * as RULE_TYPES from '../alerts/rules/registry.ts';
import type { Source } from '../collectors/source.ts';
import { Connections } from '../http/connections.ts';
import { MINUTE_MS } from '../model/duration.ts';
import { UsageError } from '../model/errors.ts';
import { suggestion } from '../model/spelling.ts';
import { mention, proxies, readSecret, type Variables } from '../settings/environment.ts';
import { named, oneOf, section, variableName } from '../settings/fields.ts';

const channelSchema = (type: ChannelType) =>
  section({
    type: z.string(),
    url_env: variableName.describe('The variable that holds the address, which is a secret.'),
    token_env: variableName.optional().describe('A variable that holds a Bearer token.'),
  }).transform((settings) => ({ ...settings, type }));

const schemasOf = <Type, Schema>(types: Record<string, Type>, schemaOf: (type: Type) => Schema) =>
  Object.fromEntries(Object.entries(types).map(([name, type]) => [name, schemaOf(type)]));

export const alertFields = {
  channels: named(oneOf('type', schemasOf(CHANNEL_TYPES, channelSchema)))
    .nullish()
    .describe('Where alerts go, under names of your choosing.'),
  alerts: named(oneOf('when', schemasOf(RULE_TYPES, ruleSchema)))
    .nullish()
    .describe('The alert rules, under names of your choosing.'),
};

export function buildAlerting(
  file: z.output<z.ZodObject<typeof alertFields>> & { currency: string },
  sources: Source[],
  variables: Variables,
): { channels: Channel[]; rules: Rule[] } {
  const channels = Object.entries(file.channels ?? {}).map(([name, settings]) =>
    buildChannel(name, settings, variables),
  );
  const rules = Object.entries(file.alerts ?? {}).map(([name, plan]) => buildRule(name, plan, sources, file.currency));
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
  { type, url_env, token_env }: z.output<ReturnType<typeof channelSchema>>,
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
    type,
    connections: new Connections(proxies(variables)),
    url: (type.address?.(url) ?? url).href,
    authorization: token ? `Bearer ${token}` : login || undefined,
  };
}

function buildRule(
  name: string,
  { settings, condition, ...selector }: RulePlan,
  sources: Source[],
  currency: string,
): Rule {
  const plan = { ...selector, ...condition(currency) };
  const watched = watchedSources(plan, sources);
  const selected = watched.filter(({ name }) => plan.filters.sources?.includes(name) ?? true);
  const intervals = selected.length > 0 ? selected.map((source) => source.intervalMs) : [0];
  // Of the offers that vanish, about a quarter are back at the next poll, so this spans several polls. A daily source
  // beside a quick one must not make it days.
  const resolveAfterMs = Math.max(3 * Math.min(...intervals), Math.min(10 * Math.max(...intervals), 15 * MINUTE_MS));
  const selection = [
    settings.when,
    plan.filters,
    watched.map((source) => [source.name, source.feeds.map((feed) => feed.name)]),
  ];
  return {
    ...plan,
    name,
    when: settings.when,
    notify: [...new Set(settings.notify)],
    forMs: settings.for ?? plan.defaultForMs,
    resolveAfterMs: settings.resolve_after ?? resolveAfterMs,
    selectionDigest: hash('sha256', JSON.stringify(selection)),
  };
}
