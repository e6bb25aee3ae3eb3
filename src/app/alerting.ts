/** Turns the settings under `alerts` and `channels` into rules and channels. */
import { hash } from 'node:crypto';
import type * as z from 'zod';
import { type Channel, recipientOf, type SecretReader } from '../alerts/channels/channel.ts';
import * as CHANNEL_TYPES from '../alerts/channels/registry.ts';
import { publicUrlSetting } from '../alerts/links.ts';
import { isSourceWanted, type Rule, type RulePlan, ruleSchema, watchedSources } from '../alerts/rule.ts';
import * as RULE_TYPES from '../alerts/rules/registry.ts';
import { type Source, timedFor } from '../collectors/source.ts';
import { Connections } from '../http/connections.ts';
import { MINUTE_MS } from '../model/duration.ts';
import { UsageError } from '../model/errors.ts';
import { suggestion } from '../model/spelling.ts';
import { fitsInHeader } from '../model/values.ts';
import { mention, proxies, readSecret, type Variables } from '../settings/environment.ts';
import { named, oneOf } from '../settings/fields.ts';

const RULE_SCHEMAS = Object.fromEntries(Object.entries(RULE_TYPES).map(([when, type]) => [when, ruleSchema(type)]));

export const alertFields = {
  public_url: publicUrlSetting,
  channels: named(oneOf('type', CHANNEL_TYPES)).nullish().describe('Where alerts go, under names of your choosing.'),
  alerts: named(oneOf('when', RULE_SCHEMAS)).nullish().describe('The alert rules, under names of your choosing.'),
};

export function buildAlerting(
  file: z.output<z.ZodObject<typeof alertFields>> & { currency: string },
  sources: Source[],
  variables: Variables,
): { channels: Channel[]; rules: Rule[] } {
  const channels = Object.entries(file.channels ?? {}).map(([name, destination]) => ({
    ...destination(secretReader(name, variables)),
    name,
    connections: new Connections(proxies(variables)),
    publicUrl: file.public_url ?? undefined,
  }));
  const rules = Object.entries(file.alerts ?? {}).map(([name, plan]) =>
    buildRule(name, plan, sources, channels, file.currency),
  );
  const names = channels.map(({ name }) => name);
  for (const rule of rules) {
    const unknown = rule.notify.find((name) => !names.includes(name));
    if (!unknown) continue;
    const advice = suggestion(unknown, names, 'Add it under channels.');
    throw new UsageError(`alerts.${rule.name}.notify: there is no channel "${unknown}". ${advice}`);
  }
  return { channels, rules };
}

const secretReader = (channel: string, variables: Variables): SecretReader => ({
  address(variable, setting) {
    const url = URL.parse(readSecret(variables, variable) ?? '');
    if (url && /^https?:$/.test(url.protocol)) return url;
    throw new UsageError(
      `channels.${channel} has no address. Put one that starts with https:// in ${mention(variable, setting)}.`,
    );
  },
  token(variable, setting) {
    const token = readSecret(variables, variable) ?? '';
    if (fitsInHeader(token)) return token;
    throw new UsageError(`channels.${channel} has no usable token. Put it in ${mention(variable, setting)}.`);
  },
});

const watchedIntervals = ({ watches }: Pick<Rule, 'watches'>, source: Source): number[] =>
  source.feeds.filter(({ kind }) => kind === (watches ?? kind)).map((feed) => timedFor(source, feed).intervalMs);

function buildRule(
  name: string,
  { settings, condition, ...selector }: RulePlan,
  sources: Source[],
  channels: Channel[],
  currency: string,
): Rule {
  const plan = { ...selector, ...condition(currency) };
  const watched = watchedSources(plan, sources);
  const selected = watched.filter(({ name }) => isSourceWanted(plan.filters, name));
  const intervals = selected.length > 0 ? selected.flatMap((source) => watchedIntervals(plan, source)) : [0];
  // Of the offers that vanish, about a quarter are back at the next poll, so this spans several polls. A daily source
  // beside a quick one must not make it days.
  const resolveAfterMs = Math.max(3 * Math.min(...intervals), Math.min(10 * Math.max(...intervals), 15 * MINUTE_MS));
  const selection = [
    settings.when,
    plan.filters,
    watched.map((source) => [source.name, source.feeds.map((feed) => feed.name)]),
  ];
  const notify = [...new Set(settings.notify)];
  return {
    ...plan,
    name,
    when: settings.when,
    notify,
    recipients: channels.filter((channel) => notify.includes(channel.name)).map(recipientOf),
    // Nodes seldom fail at the same instant, even from one cause. News of an offer is worth less with every second.
    gatherMs: settings.gather ?? (plan.watches === 'clusters' ? MINUTE_MS : 0),
    repeatMs: settings.repeat ?? Number.POSITIVE_INFINITY,
    forMs: settings.for ?? plan.defaultForMs,
    resolveAfterMs: settings.resolve_after ?? resolveAfterMs,
    selectionDigest: hash('sha256', JSON.stringify(selection)),
  };
}
