import type { Message } from '../../model/alert.ts';
import { bodyOf, shorten } from '../message.ts';
import { type Post, withoutMentions } from './channel.ts';
import { atSecretAddress } from './secret-address.ts';

const MAX_HEADER = 150;
const MAX_SECTION = 3000;

const escapeText = (text: string) =>
  withoutMentions(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const plain = (text: string) => ({ type: 'plain_text', text, emoji: false });

function format(message: Message): Post {
  const title = shorten(message.title, MAX_HEADER, escapeText);
  const body = bodyOf(message, MAX_SECTION, escapeText);
  return {
    body: {
      // A phone's notification shows this, and not the blocks.
      text: `${title}\n${body}`,
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
      blocks: [
        { type: 'header', text: plain(title) },
        { type: 'section', text: plain(body) },
      ],
    },
  };
}

export const slack = atSecretAddress({ format });
