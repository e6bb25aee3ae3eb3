import type { Connections } from '../../http/connections.ts';
import type { Message } from '../../model/alert.ts';

/** A type of channel is a function from a message to the POST that carries it. */
export type ChannelType = (message: Message) => Post;

export interface Channel {
  name: string;
  format: ChannelType;
  connections: Connections;
  /** The address and the authorization are both secrets. */
  url: string;
  authorization: string | undefined;
}

export interface Post {
  /** Text is sent as it is, and anything else as JSON. */
  body: string | object;
  query?: Record<string, string>;
  headers?: Record<string, string>;
}

/** A zero-width space after each @ leaves it readable, and no longer a mention. */
export const withoutMentions = (text: string): string => text.replaceAll('@', '@\u200B');
