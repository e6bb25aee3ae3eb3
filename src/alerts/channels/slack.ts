import type { Message } from '../../model/alert.ts';
import { SECOND_MS } from '../../model/duration.ts';
import type { Fields } from '../../model/values.ts';
import type { Post } from './channel.ts';
import { bareLink, bodyOf, linksOf, shorten, withoutMentions } from './layout.ts';
import { atSecretAddress } from './secret-address.ts';

const MAX_HEADER = 150;
const MAX_SECTION = 3000;
const SERVER_ERRORS = ['internal_error', 'fatal_error', 'rollup_error', 'service_unavailable', 'request_timeout'];

const escapeText = (text: string) =>
  withoutMentions(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const plain = (text: string) => ({ type: 'plain_text', text, emoji: false });

/** Plain text can hold no link, and `mrkdwn` has no way to escape a name. Rich text takes each name as it is. */
function linkBlocks(message: Message): object[] {
  const links = linksOf(message, MAX_SECTION, withoutMentions).map(({ url, text }) => ({ type: 'link', url, text }));
  const elements = links.flatMap((link, index) => (index === 0 ? [link] : [{ type: 'text', text: ' · ' }, link]));
  return links.length > 0 ? [{ type: 'rich_text', elements: [{ type: 'rich_text_section', elements }] }] : [];
}

function format(message: Message): Post {
  const title = shorten(message.title, MAX_HEADER, escapeText);
  return {
    body: {
      // A phone's notification shows this text and not the blocks, and so do the services that imitate Slack.
      text: `${title}\n${bodyOf(message, MAX_SECTION, escapeText, bareLink)}`,
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
      blocks: [
        { type: 'header', text: plain(title) },
        { type: 'section', text: plain(bodyOf(message, MAX_SECTION, escapeText)) },
        ...linkBlocks(message),
      ],
    },
  };
}

/** The Web API gives an error's name in JSON, and a webhook gives the name alone. */
function errorStatusIn({ ok, error }: Fields, text: string): number | undefined {
  const name = ok === false ? String(error) : /^[a-z]+(_[a-z]+)+$/.exec(text.trim())?.[0];
  if (name === undefined) return undefined;
  if (/^rate_?limited$/.test(name)) return 429;
  return SERVER_ERRORS.includes(name) ? 500 : 400;
}

// A webhook takes one message a second.
export const slack = atSecretAddress({ format, errorStatusIn, pauseMs: SECOND_MS });
