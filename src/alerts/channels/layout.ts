/** Fits a message into the text that a service takes. No service counts more than bytes do, so sizes are in bytes. */
import type { Message } from '../../model/alert.ts';
import { printable } from '../../model/values.ts';

const MAX_LINE_BYTES = 600;
const FOOTER_BYTES = 300;
const MAX_LINK_TEXT_BYTES = 100;
const MESSAGE_LINK_TEXT = 'Open in gpuledger';

type Escape = (text: string) => string;

export interface Link {
  url: string;
  text: string;
}

export const asItIs: Escape = (text) => text;

/** A zero-width space after each @ leaves it readable, and no longer a mention. */
export const withoutMentions: Escape = (text) => text.replaceAll('@', '@\u200B');

/** Most services make a link of an address that stands in plain text. */
export const bareLink = ({ url }: Link): string => url;

/** Cuts before escaping, so that no escape is cut in two. */
export function shorten(text: string, maxBytes: number, escapeText: Escape): string {
  if (Buffer.byteLength(escapeText(text)) <= maxBytes) return escapeText(text);
  let kept = [...text].slice(0, maxBytes);
  while (Buffer.byteLength(escapeText(`${kept.join('')}…`)) > maxBytes)
    kept = kept.slice(0, Math.floor(0.9 * kept.length));
  return escapeText(`${kept.join('')}…`);
}

/**
 * Gives a line for each subject, for as many as fit, and then the rule's name. With `writeLink`, the message's link comes
 * last, and a subject that has another page gets a link of its own. Links are added after a text is cut, so they stay whole.
 */
export function bodyOf(
  message: Message,
  maxBytes: number,
  escapeText: Escape,
  writeLink?: (link: Link) => string,
): string {
  const lastLink = writeLink && message.url ? `\n${writeLink({ url: message.url, text: MESSAGE_LINK_TEXT })}` : '';
  const lines: string[] = [];
  let room = maxBytes - FOOTER_BYTES - Buffer.byteLength(lastLink);
  for (const { text, url } of message.alerts) {
    const link = writeLink && url && url !== message.url ? ` ${writeLink({ url, text: 'Open' })}` : '';
    const line = shorten(text, MAX_LINE_BYTES, escapeText) + link;
    room -= Buffer.byteLength(line) + 1;
    if (room < 0) break;
    lines.push(line);
  }
  const more = message.count > lines.length ? `…and ${message.count - lines.length} more. ` : '';
  return [...lines, escapeText(`${more}Rule: ${message.rule}`)].join('\n') + lastLink;
}

/** For a service that takes links apart from the text, this gives the message's link and then as many subjects' as fit. */
export function linksOf(message: Message, maxBytes: number, escapeText: Escape): Link[] {
  if (!message.url) return [];
  const links = [{ url: message.url, text: MESSAGE_LINK_TEXT }];
  let room = maxBytes - Buffer.byteLength(message.url + MESSAGE_LINK_TEXT);
  for (const { subject, url } of message.alerts) {
    if (!url || url === message.url) continue;
    const text = shorten(printable(subject), MAX_LINK_TEXT_BYTES, escapeText);
    room -= Buffer.byteLength(url + text);
    if (room < 0) break;
    links.push({ url, text });
  }
  return links;
}
