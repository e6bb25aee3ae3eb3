import { randomUUID } from 'node:crypto';
import type { Message, Report } from '../model/alert.ts';
import { counted } from '../model/format.ts';
import { printable } from '../model/values.ts';
import type { NamedAnnouncement } from './advance.ts';
import type { Rule } from './rule.ts';
import { NEWS, type News } from './telling.ts';

const MAX_ALERTS = 100;

export const sentenceOf = (name: string, { text }: Report): string => printable(`${name} ${text}`);

/** Makes one message for each kind of news that there is. */
export function messagesAbout(rule: Rule, announcements: NamedAnnouncement[], now: Date): Message[] {
  return NEWS.flatMap((news): Message | [] => {
    const own = announcements.filter((announcement) => announcement.news === news);
    const [first, second] = own;
    if (!first) return [];
    return {
      id: randomUUID(),
      status: news === 'resolved' ? news : 'firing',
      rule: rule.name,
      when: rule.when,
      time: now.toJSON(),
      title: printable(titleOf(rule, news, second ? counted(own.length, rule.noun) : first.name)),
      count: own.length,
      alerts: own
        .slice(0, MAX_ALERTS)
        .map(({ name, report }) => ({ subject: name, text: sentenceOf(name, report), facts: report.facts })),
    };
  });
}

function titleOf({ titles, change }: Rule, news: News, subjects: string): string {
  if (news === 'reminder') return `${titles.firing(subjects)} (reminder)`;
  return news === 'changed' ? (change?.title ?? titles.firing)(subjects) : titles[news](subjects);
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
