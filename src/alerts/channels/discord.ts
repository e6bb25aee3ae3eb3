import type { Message } from '../../model/alert.ts';
import type { Post } from './channel.ts';
import { bodyOf, type Link, shorten, withoutMentions } from './layout.ts';
import { atSecretAddress } from './secret-address.ts';

const MAX_CONTENT = 2000;
const MAX_TITLE = 200;
const SUPPRESS_EMBEDS = 1 << 2;

const escapeText = (text: string) => withoutMentions(text).replace(/[\\*_~`|<>[\]#]/g, '\\$&');
const writeLink = ({ url, text }: Link) => `[${text}](<${url}>)`;

function format(message: Message): Post {
  const title = `**${shorten(message.title, MAX_TITLE, escapeText)}**\n`;
  return {
    // Without `wait`, Discord reports success for a message that it did not save.
    query: { wait: 'true' },
    body: {
      content: title + bodyOf(message, MAX_CONTENT - Buffer.byteLength(title), escapeText, writeLink),
      allowed_mentions: { parse: [] },
      flags: SUPPRESS_EMBEDS,
    },
  };
}

export const discord = atSecretAddress(
  {
    format,
    // A webhook takes about five calls in two seconds.
    pauseMs: 500,
    // Discord bans those who keep calling a webhook that was deleted.
    finalStatuses: [401, 404],
    // A message that was saved comes back with no `code`.
    errorStatusIn: ({ code, message }) => (typeof code === 'number' && message ? 400 : undefined),
  },
  // Discord hands out addresses with no version, and is reported to give `Retry-After` in milliseconds under those.
  (url) => new URL(url.href.replace(/\/api\/(v\d\/)?webhooks\//, '/api/v10/webhooks/')),
);
