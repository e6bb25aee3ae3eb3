import type { Connections } from '../../http/connections.ts';
import type { Message } from '../../model/alert.ts';

export interface ChannelType {
  /** Makes the POST that carries a message. */
  format(message: Message): Post;
  /** Returns the address to use for the one that the user gave. */
  address?(url: URL): URL;
  /** The pause before each message, where the service limits their rate. */
  pauseMs?: number;
  /** The statuses after which the service forbids using the address again. */
  finalStatuses?: number[];
}

export interface Channel {
  name: string;
  type: ChannelType;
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
