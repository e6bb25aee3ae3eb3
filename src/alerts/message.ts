import { randomUUID } from 'node:crypto';
import type { Delivery, Message, Report } from '../model/alert.ts';
import { counted } from '../model/format.ts';
import { groupBy } from '../model/groups.ts';
import { printable } from '../model/values.ts';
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

export type Escape = (text: string) => string;

export const asItIs: Escape = (text) => text;

/** Cuts before escaping, so that no escape is cut in two. */
export function shorten(text: string, maxBytes: number, escapeText: Escape): string {
  if (Buffer.byteLength(escapeText(text)) <= maxBytes) return escapeText(text);
  let kept = [...text].slice(0, maxBytes);
  while (Buffer.byteLength(escapeText(`${kept.join('')}…`)) > maxBytes)
    kept = kept.slice(0, Math.floor(0.9 * kept.length));
  return escapeText(`${kept.join('')}…`);
}

const MAX_LINE_BYTES = 600;
const FOOTER_BYTES = 300;

/** Gives a line for each subject, for as many as fit, and then the rule's name. No service counts more than bytes do. */
export function bodyOf(message: Message, maxBytes: number, escapeText: Escape): string {
  const lines: string[] = [];
  let room = maxBytes - FOOTER_BYTES;
  for (const { text } of message.alerts) {
    const line = shorten(text, MAX_LINE_BYTES, escapeText);
    room -= Buffer.byteLength(line) + 1;
    if (room < 0) break;
    lines.push(line);
  }
  const more = message.count > lines.length ? `…and ${message.count - lines.length} more. ` : '';
  return [...lines, escapeText(`${more}Rule: ${message.rule}`)].join('\n');
}
