import { bodyOf, shorten } from '../message.ts';
import { type ChannelType, withoutMentions } from './channel.ts';

const MAX_CONTENT = 2000;
const MAX_TITLE = 200;
const SUPPRESS_EMBEDS = 1 << 2;

const escapeText = (text: string) => withoutMentions(text).replace(/[\\*_~`|<>[\]#]/g, '\\$&');

export const discord: ChannelType = (message) => {
  const title = `**${shorten(message.title, MAX_TITLE, escapeText)}**\n`;
  return {
    // Without it, Discord reports success for a message that it did not save.
    query: { wait: 'true' },
    body: {
      content: title + bodyOf(message, MAX_CONTENT - Buffer.byteLength(title), escapeText),
      allowed_mentions: { parse: [] },
      flags: SUPPRESS_EMBEDS,
    },
  };
};
