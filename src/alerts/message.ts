import { randomUUID } from 'node:crypto';
import type { Message } from '../model/alert.ts';
import { counted } from '../model/format.ts';
import { printable } from '../model/values.ts';
import type { Evaluation, Rule } from './rule.ts';

const MAX_ALERTS = 100;

export const sentenceOf = ({ name, text }: Evaluation): string => printable(`${name} ${text}`);

/** Makes one message for all the subjects that turned together. */
export function messageAbout(
  rule: Rule,
  news: 'firing' | 'changed' | 'resolved',
  evaluations: Evaluation[],
  now: Date,
): Message {
  const [only, other] = evaluations;
  const status = news === 'changed' ? 'firing' : news;
  const title = (news === 'changed' && rule.change?.title) || rule.titles[status];
  return {
    id: randomUUID(),
    status,
    rule: rule.name,
    when: rule.when,
    time: now.toJSON(),
    title: printable(title(only && !other ? only.name : counted(evaluations.length, rule.noun))),
    count: evaluations.length,
    alerts: evaluations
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
