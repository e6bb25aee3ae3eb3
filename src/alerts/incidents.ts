/**
 * What a channel that has incidents is sent. A message that tells of new or worse trouble opens one incident for all
 * its subjects. The incident is closed when none of them is left in it, however they left.
 */
import { randomUUID } from 'node:crypto';
import type { Delivery, Message } from '../model/alert.ts';
import type { Outcome } from './advance.ts';
import { messagesAbout } from './message.ts';
import type { Rule } from './rule.ts';

export const closingOf = (message: Message): Message => ({
  ...message,
  id: randomUUID(),
  status: 'resolved',
  alerts: [],
});

/** Each open incident is given and returned as the delivery that will close it. */
export function followIncidents(
  rule: Rule,
  open: Delivery[],
  { announcements, subjects }: Outcome,
  now: Date,
): { deliveries: Delivery[]; open: Delivery[] } {
  const keyOf = (incident: string) => `gpuledger/${rule.name}/${incident}`;
  const firing = announcements.filter(({ news }) => news !== 'resolved');
  const triggers = [...new Set(firing.map(({ incident }) => incident))].flatMap((incident) => {
    const own = firing.filter((announcement) => announcement.incident === incident);
    return messagesAbout(rule, own, now).flatMap((message) =>
      rule.incidentChannels.map((channel) => ({ channel, message: { ...message, incident: keyOf(incident) } })),
    );
  });

  const isOpen = ({ channel, message }: Delivery) =>
    open.some((each) => each.channel === channel && each.message.incident === message.incident);
  const opened = triggers.filter((trigger) => !isOpen(trigger));
  const closings = [...open, ...opened.map(({ channel, message }) => ({ channel, message: closingOf(message) }))];

  const inUse = new Set(Object.values(subjects).flatMap(({ told }) => (told ? keyOf(told.incident) : [])));
  const isOver = ({ message }: Delivery) => !inUse.has(message.incident ?? '');
  return { deliveries: [...triggers, ...closings.filter(isOver)], open: closings.filter((each) => !isOver(each)) };
}
