import { randomUUID } from 'node:crypto';
import type { Delivery, Message, Report } from '../model/alert.ts';
import { counted } from '../model/format.ts';
import { groupBy } from '../model/groups.ts';
import { printable } from '../model/values.ts';
import { sharedPathOf } from './links.ts';
import { NOTIFICATION_KINDS, type Notification, type NotificationKind } from './notifications.ts';
import type { Rule } from './rule.ts';

const MAX_ALERTS = 100;

export const sentenceOf = (name: string, { text }: Pick<Report, 'text'>): string => printable(`${name} ${text}`);

/** Returns the messages of one check, and what each of the rule's channels is sent. */
export function messagesOf(rule: Rule, notifications: Notification[], now: Date) {
  const forAll = notifications.filter(({ recipient }) => !recipient);
  const messages = messagesAbout(rule, forAll, now);
  const deliveries = rule.recipients.flatMap(({ channel, id, hasIncidents }): Delivery[] => {
    const missed = notifications.filter(({ recipient }) => recipient === id);
    const own = hasIncidents
      ? triggersAbout(rule, [...missed, ...forAll], now)
      : [...messagesAbout(rule, missed, now), ...messages];
    return own.map((message) => ({ channel, message }));
  });
  return { messages, deliveries };
}

/** Makes the messages that open incidents or add to them. `incidents.ts` resolves them. */
function triggersAbout(rule: Rule, notifications: Notification[], now: Date): Message[] {
  const firing = notifications.filter(({ kind }) => kind !== 'resolved');
  return [...groupBy(firing, ({ incident }) => incident)].flatMap(([incident, own]) =>
    // The view `incident_status` makes the same name.
    messagesAbout(rule, own, now).map((message) => ({ ...message, incident: `gpuledger/${rule.name}/${incident}` })),
  );
}

/** Makes one message for each kind of notification that there is. */
function messagesAbout(rule: Rule, notifications: Notification[], now: Date): Message[] {
  return NOTIFICATION_KINDS.flatMap((kind): Message | [] => {
    const own = notifications.filter((notification) => notification.kind === kind);
    if (own.length === 0) return [];
    const names = own.map(({ name }) => name);
    return {
      id: randomUUID(),
      status: kind === 'resolved' ? kind : 'firing',
      rule: rule.name,
      when: rule.when,
      time: now.toJSON(),
      title: printable(titleOf(rule, kind, names)),
      count: own.length,
      alerts: own.slice(0, MAX_ALERTS).map(({ name, labels, report }) => ({
        subject: name,
        labels,
        text: sentenceOf(name, report),
        facts: report.facts,
      })),
      sharedPath: own.length > MAX_ALERTS ? sharedPathOf(own.map(({ labels }) => labels)) : undefined,
    };
  });
}

/** Returns a message that fires as it would be with only some of its subjects. */
export const narrowed = (message: Message, rule: Rule, names: string[]): Message => ({
  ...message,
  title: printable(titleOf(rule, 'firing', names)),
  count: names.length,
  alerts: message.alerts.filter(({ subject }) => names.includes(subject)),
});

function titleOf({ titles, noun }: Rule, kind: NotificationKind, names: string[]): string {
  const subjects = names.length === 1 ? names.join() : counted(names.length, noun);
  if (kind === 'reminder') return `${titles.firing}: ${subjects} (reminder)`;
  return `${titles[kind] ?? titles.firing}: ${subjects}`;
}

export const testMessage = (): Message => ({
  id: randomUUID(),
  status: 'test',
  rule: 'test',
  when: 'test',
  time: new Date().toJSON(),
  title: 'A test from gpuledger',
  count: 1,
  alerts: [{ subject: 'test', labels: {}, text: 'This channel works. Alerts will look like this message.', facts: {} }],
});
