import type { Channel } from '../alerts/channels/channel.ts';
import { evaluate } from '../alerts/evaluate.ts';
import { deliver } from '../alerts/outbox.ts';
import type { Rule } from '../alerts/rule.ts';
import { ruleWarnings, warningText } from '../alerts/warnings.ts';
import type { Source } from '../collectors/source.ts';
import { SECOND_MS } from '../model/duration.ts';
import type { Task } from './task.ts';

const MAX_TICK_MS = 5 * SECOND_MS;

const deliveryName = (channel: string) => `deliver/${channel}`;

/** Makes one task for each rule and each channel, so that none of them can hold up another. */
export function alertTasks(rules: Rule[], channels: Channel[], sources: Source[]): Task[] {
  // They run twice in the shortest interval, so that no snapshot goes unseen.
  const everyMs = Math.round(Math.min(MAX_TICK_MS, ...sources.map(({ intervalMs }) => intervalMs / 2)));
  return [
    ...rules.map((rule) => ruleTask(rule, sources, everyMs)),
    ...channels.map((channel) => channelTask(channel, everyMs)),
  ];
}

function ruleTask(rule: Rule, sources: Source[], everyMs: number): Task {
  let isChecked = false;
  return {
    name: `evaluate/${rule.name}`,
    everyMs,
    async run({ db, log, runNow }) {
      const messages = await evaluate(db, rule, sources);
      for (const { id, status, title, count, alerts } of messages) {
        const summary = `Alert ${rule.name} ${status}: ${count === 1 ? alerts[0]?.text : title}`;
        log[status === 'firing' ? 'warn' : 'info']({ rule: rule.name, status, id }, summary);
      }
      if (messages.length > 0) await Promise.allSettled(rule.notify.map((channel) => runNow(deliveryName(channel))));

      const warnings = isChecked ? [] : await ruleWarnings(db, rule, sources);
      isChecked = warnings !== null;
      for (const warning of warnings ?? []) log.warn({ rule: rule.name }, warningText(rule, warning));
    },
  };
}

const CONSEQUENCES = {
  retry: 'which will be sent again',
  bad_message: 'which is set aside',
  gone: 'which waits for another address',
};

function channelTask(channel: Channel, everyMs: number): Task {
  let isGone = false;
  return {
    name: deliveryName(channel.name),
    everyMs,
    async run({ db, log, signal }) {
      if (isGone) return;
      for await (const { kind, reason, message } of deliver(db, channel, signal)) {
        isGone = kind === 'gone';
        const summary = `The channel ${channel.name} did not take "${message.title}", ${CONSEQUENCES[kind]}. ${reason}`;
        log[kind === 'retry' ? 'warn' : 'error']({ channel: channel.name, id: message.id }, summary);
      }
    },
  };
}
