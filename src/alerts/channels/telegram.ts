/** The method `sendMessage` of Telegram's Bot API. */
import type { Message } from '../../model/alert.ts';
import { SECOND_MS } from '../../model/duration.ts';
import { count } from '../../model/values.ts';
import { variableName, word } from '../../settings/fields.ts';
import { baseUrl, channelSettings, defineChannel } from './channel.ts';
import { bareLink, bodyOf, shorten, withoutMentions } from './layout.ts';

const MAX_TEXT = 4096;
const MAX_TITLE = 200;

const settings = channelSettings({
  token_env: variableName.describe("The variable that holds the bot's token."),
  chat_id: word.describe('The id of the chat, or "@name" for a public channel.'),
  base_url: baseUrl('https://api.telegram.org'),
});

/** With no `parse_mode`, Telegram reads no markup. It still finds mentions and addresses. */
function textOf(message: Message): string {
  const title = `${shorten(message.title, MAX_TITLE, withoutMentions)}\n`;
  return title + bodyOf(message, MAX_TEXT - Buffer.byteLength(title), withoutMentions, bareLink);
}

export const telegram = defineChannel(settings, ({ token_env, chat_id, base_url }, read) => {
  const token = read.token(token_env, 'token_env');
  return {
    url: `${base_url}/bot${token}/sendMessage`,
    // A token is the bot's id, a colon, and the secret proper.
    secrets: [token, token.slice(token.indexOf(':') + 1) || token],
    // A chat takes about one message a second, and a group, whose id is negative, takes 20 a minute.
    pauseMs: chat_id.startsWith('-') ? 3 * SECOND_MS : SECOND_MS,
    // A chat that is not found, that has become a supergroup or that the bot may not write in is a 400.
    settingsFault: /chat|rights|peer|channel_private/i,
    retryAfterIn: (answer) => /"retry_after":\s*(\d+)/.exec(answer)?.[1],
    errorStatusIn: ({ ok, error_code }) => (ok === false ? (count(error_code) ?? 400) : undefined),
    format: (message) => ({ body: { chat_id, text: textOf(message), link_preview_options: { is_disabled: true } } }),
  };
});
