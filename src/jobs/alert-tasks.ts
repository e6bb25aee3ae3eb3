import type { Channel } from '../alerts/channels/channel.ts';
import { evaluate } from '../alerts/evaluate.ts';
import { resolveEndedIncidents } from '../alerts/incidents.ts';
import { deliver, restoreSetAside } from '../alerts/outbox.ts';
import type { Rule } from '../alerts/rule.ts';
import { UsualPrices } from '../alerts/usual-prices.ts';
import { ruleWarnings, warningText } from '../alerts/warnings.ts';
import { type Source, timingsOf } from '../collectors/source.ts';
import type { Database } from '../database/connect.ts';
import { SECOND_MS } from '../model/duration.ts';
import { ruleFindings } from '../queries/problems.ts';
import type { Task } from './task.ts';

const MAX_TICK_MS = 5 * SECOND_MS;

type AlertTask = Omit<Task, 'everyMs'>;

const INCIDENTS = 'incidents';
const deliveryName = (channel: string) => `deliver/${channel}`;

/**
 * Makes one task for each rule and each channel, so that none of them can hold up another. Every worker runs them all,
 * and the ledger keeps them from doing anything twice. `historyDb` is the pool `ruleHistory`.
 */
export function alertTasks(rules: Rule[], channels: Channel[], sources: Source[], historyDb: Database): Task[] {
  // They run twice in the shortest interval, so that no snapshot goes unseen.
  const everyMs = Math.round(Math.min(MAX_TICK_MS, ...timingsOf(sources).map(({ intervalMs }) => intervalMs / 2)));
  const usualPrices = new UsualPrices(historyDb);
  return [
    ...channels.map((channel) => channelTask(channel, rules)),
    ...rules.map((rule) => ruleTask(rule, sources, usualPrices, everyMs)),
    incidentsTask(channels),
    usualPricesTask(usualPrices),
    warningsTask(rules, sources),
    findingsTask(),
  ].map((task) => ({ ...task, everyMs }));
}

function poolOf({ watches }: Rule): Task['pool'] {
  if (watches === 'offers') return 'offerRules';
  return watches === 'clusters' ? 'clusterRules' : 'messages';
}

function ruleTask(rule: Rule, sources: Source[], usualPrices: UsualPrices, everyMs: number): AlertTask {
  let ownTimeMs: number | undefined;
  /** While another worker keeps up with the rule, this one leaves it alone. So more workers make no more reads. */
  function isDue(evaluatedAt: Date | undefined, now: Date): boolean {
    const isByAnother = evaluatedAt !== undefined && +evaluatedAt !== ownTimeMs;
    if (isByAnother && now > evaluatedAt && +now - +evaluatedAt < everyMs) return false;
    ownTimeMs = +now;
    return true;
  }
  return {
    name: `evaluate/${rule.name}`,
    pool: poolOf(rule),
    async run({ db, log, runNow }) {
      const messages = await evaluate(db, rule, sources, { usualPrices, isDue });
      for (const { id, status, title, count, alerts } of messages) {
        const summary = `Alert ${rule.name} ${status}: ${count === 1 ? alerts[0]?.text : title}`;
        log[status === 'firing' ? 'warn' : 'info']({ rule: rule.name, status, id }, summary);
      }
      if (messages.length === 0) return;
      for (const channel of rule.notify) runNow(deliveryName(channel));
      if (rule.recipients.some(({ hasIncidents }) => hasIncidents)) runNow(INCIDENTS);
    },
  };
}

function incidentsTask(channels: Channel[]): AlertTask {
  return {
    name: INCIDENTS,
    pool: 'messages',
    async run({ db, runNow }) {
      for (const channel of await resolveEndedIncidents(db, channels)) runNow(deliveryName(channel));
    },
  };
}

function usualPricesTask(usualPrices: UsualPrices): AlertTask {
  return {
    name: 'usual-prices',
    pool: 'ruleHistory',
    mayBeCutOff: true,
    async run({ signal }) {
      const errors = await usualPrices.renew(signal);
      if (errors.length > 0) throw errors[0];
    },
  };
}

/** Says once of each rule why it may never fire, as soon as that can be told. */
function warningsTask(rules: Rule[], sources: Source[]): AlertTask {
  const unchecked = new Set(rules);
  return {
    name: 'rule-warnings',
    pool: 'ruleHistory',
    mayBeCutOff: true,
    async run({ db, log }) {
      const unreadKinds = new Set<Rule['watches']>();
      for (const rule of [...unchecked]) {
        if (unreadKinds.has(rule.watches)) continue;
        // A rule whose check fails goes to the back, so that it keeps no other from being checked.
        unchecked.delete(rule);
        unchecked.add(rule);
        const warnings = await ruleWarnings(db, rule, sources);
        if (warnings) unchecked.delete(rule);
        else unreadKinds.add(rule.watches);
        for (const warning of warnings ?? []) log.warn({ rule: rule.name }, warningText(rule, warning));
      }
    },
  };
}

/** Logs what `status` says of the rules, each thing once for as long as it lasts. */
function findingsTask(): AlertTask {
  let logged = new Set<string>();
  return {
    name: 'rule-findings',
    pool: 'messages',
    mayBeCutOff: true,
    async run({ db, log }) {
      const texts = (await ruleFindings(db)).map(({ text }) => text);
      for (const text of texts) if (!logged.has(text)) log.warn(text);
      logged = new Set(texts);
    },
  };
}

const CONSEQUENCES = {
  wait: 'which will be sent again',
  retry: 'which will be sent again',
  set_aside: 'which is set aside',
  gone: 'which waits for another address',
};

function channelTask(channel: Channel, rules: Rule[]): AlertTask {
  let hasStarted = false;
  let isGone = false;
  return {
    name: deliveryName(channel.name),
    pool: 'messages',
    async run({ db, log, signal }) {
      if (isGone) return;
      if (!hasStarted) await restoreSetAside(db, channel, rules);
      hasStarted = true;
      for await (const { kind, reason, message } of deliver(db, channel, signal)) {
        isGone = kind === 'gone';
        const summary = `The channel ${channel.name} did not take "${message.title}", ${CONSEQUENCES[kind]}. ${reason}`;
        log[kind === 'wait' || kind === 'retry' ? 'warn' : 'error']({ channel: channel.name, id: message.id }, summary);
      }
    },
  };
}
