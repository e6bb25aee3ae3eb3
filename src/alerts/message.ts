import { randomUUID } from 'node:crypto';
import { counted } from '../model/format.ts';
import { printable } from '../model/values.ts';
import type { Rule, Sighting } from './rule.ts';

const MAX_ALERTS = 100;

/** What the outbox holds, and the body that a `webhook` channel is sent. */
export interface Message {
  /** The same on every attempt to deliver it. */
  id: string;
  status: 'firing' | 'resolved' | 'test';
  rule: string;
  when: string;
  time: string;
  title: string;
  /** How many subjects it is about. `alerts` may hold fewer. */
  count: number;
  alerts: { subject: string; text: string; facts: object }[];
}

export const sentenceOf = ({ name, text }: Sighting): string => printable(`${name} ${text}`);

/** One message for all the subjects that turned together. */
export function messageAbout(rule: Rule, status: 'firing' | 'resolved', sightings: Sighting[], now: Date): Message {
  const [only, other] = sightings;
  return {
    id: randomUUID(),
    status,
    rule: rule.name,
    when: rule.when,
    time: now.toJSON(),
    title: printable(rule.titles[status](only && !other ? only.name : counted(sightings.length, rule.noun))),
    count: sightings.length,
    alerts: sightings
      .slice(0, MAX_ALERTS)
      .map((each) => ({ subject: each.name, text: sentenceOf(each), facts: each.facts })),
  };
}

export const testMessage = (): Message => ({
  id: randomUUID(),
  status: 'test',
  rule: 'test',
  when: 'test',
  time: new Date().toJSON(),
  title: 'A test from gpuledger',
  count: 1,
  alerts: [{ subject: 'test', text: 'This channel works. Alerts will look like this message.', facts: {} }],
});

export type Escape = (text: string) => string;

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

/** A line for each subject, for as many as fit, and then the rule's name. No service counts more than bytes do. */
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
