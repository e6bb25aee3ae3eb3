import { count } from '../../model/values.ts';
import { asItIs, bareLink, bodyOf, shorten } from './layout.ts';
import { atSecretAddress } from './secret-address.ts';

/** Past 4,096 bytes a message becomes an attachment, and the push to a phone must hold the title and the link too. */
const MAX_BODY = 3000;
const MAX_TITLE = 200;

/** ntfy shows plain text unless it is asked for Markdown. */
export const ntfy = atSecretAddress({
  format: (message) => ({
    // The title and the priority go in the query rather than in headers, where outside text has no place.
    query: {
      title: shorten(message.title, MAX_TITLE, asItIs),
      priority: message.status === 'firing' ? 'high' : 'default',
      ...(message.url && { click: message.url }),
    },
    body: bodyOf(message, MAX_BODY, asItIs, bareLink),
  }),
  errorStatusIn: ({ error, http }) => (error ? (count(http) ?? 400) : undefined),
});
