import type { Message } from '../message.ts';

/** A type of channel is a function from a message to the POST that carries it. */
export type ChannelType = (message: Message) => Post;

export interface Post {
  /** Sent as it is if it is text, and otherwise as JSON. */
  body: string | object;
  query?: Record<string, string>;
  headers?: Record<string, string>;
}

/** A zero-width space after each @ leaves it readable, and no longer a mention. */
export const withoutMentions = (text: string): string => text.replaceAll('@', '@\u200B');
