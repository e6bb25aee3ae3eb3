/** The HTTP client as a collector sees it. Every method throws `PollError`, which a collector lets pass. */

import type { Credentials } from './credentials.ts';

export type Query = Record<string, string | number | readonly string[] | undefined>;

export interface RequestOptions {
  /** A list is sent as repeated keys, and a value that is undefined is left out. */
  query?: Query;
  headers?: Record<string, string>;
  /** With any of these three, the request is a POST. It must be safe to repeat, as it is retried like any other. */
  json?: object;
  form?: Record<string, string>;
  /** This is sent as it is, so `headers` must give its content-type. */
  body?: string;
  /** The poll can do without this answer, so waiting for it must not use up the poll's time. */
  isOptional?: boolean;
  /** The poll is whole without this answer. All such requests, with their pages, must end in the first half of its time. */
  isExtra?: boolean;
  /** The collector keeps only a small part of this answer, and drops the rest before it asks again. It may then read more. */
  isDiscardedAfterUse?: boolean;
  /** The header in which this API says how long to wait after a refusal, if it has one besides `Retry-After`. */
  retryAfterHeader?: string;
  /** Another of the provider's hosts, such as `https://files.acme.example`. A `base_url` in the settings wins over it. */
  origin?: string;
  /** These are used in place of the source's, where only some of its requests need credentials. */
  credentials?: Credentials;
  /** Returns the status that the body of a refusal stands for, where the API sends another, such as 400 for a wrong key. */
  meantStatus?(body: string): number | undefined;
}

export interface Answer {
  headers: Pick<Headers, 'get'>;
  json: unknown;
}

/** An answer in any format. Its `json` is undefined if its text is not JSON. */
export interface TextAnswer extends Answer {
  text: string;
}

/** A path starts with a slash, and is put after the source's `base_url`. */
export interface Http {
  getJson(path: string, options?: RequestOptions): Promise<unknown>;
  /** Use this for a body that is not JSON, such as XML. */
  getText(path: string, options?: RequestOptions): Promise<string>;
  /** Use this for a POST, or where the headers of the answer matter. */
  request(path: string, options?: RequestOptions): Promise<Answer>;
  /** Use this where the answer's format is not known beforehand. */
  requestText(path: string, options?: RequestOptions): Promise<TextAnswer>;
  /** Yields a page, and then each page that `nextLink` finds a link to. Links must stay within the origin. */
  pages(path: string, nextLink: (page: Answer) => unknown, options?: RequestOptions): AsyncIterable<TextAnswer>;
}
