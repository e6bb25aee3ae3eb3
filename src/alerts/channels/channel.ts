/** The contract between a kind of channel and the rest of gpuledger. */
import * as z from 'zod';
import type { Connections } from '../../http/connections.ts';
import type { Message } from '../../model/alert.ts';
import type { Fields } from '../../model/values.ts';
import { section } from '../../settings/fields.ts';

/** How a service is spoken to. */
export interface Service {
  /** Makes the POST that carries a message. */
  format(message: Message): Post;
  /** The pause before each message, where the service limits their rate. */
  pauseMs?: number;
  /** The statuses after which the service forbids using the address again. */
  finalStatuses?: number[];
  /** This pattern finds the answers that blame the channel's settings, under a status that would otherwise blame the message. */
  settingsFault?: RegExp;
  /** Returns the seconds that an answer's body asks to wait, where the service puts them there. */
  retryAfterIn?(answer: string): string | undefined;
  /** Returns the status of the error that an answer's body reports, although the answer's own status is a 2xx. */
  errorStatusIn?(json: Fields, text: string): number | undefined;
  /** Whether an answer that is no 2xx says that the message was taken. */
  isReceipt?(answer: Answer): boolean;
  /** Without this flag, a web page in the answer means that the address is wrong. */
  mayAnswerWithPage?: boolean;
}

export interface Destination extends Service {
  url: string;
  authorization?: string;
  /** What must reach no log or row, even if the service's answer repeats it. */
  secrets: string[];
  /** Only a service that has incidents has this digest, which identifies its key without revealing it. */
  incidentKeyDigest?: string;
}

export interface Channel extends Destination {
  name: string;
  connections: Connections;
  /** The address of the pages, to which its messages link. */
  publicUrl?: string;
}

/** A channel as a rule knows it. */
export interface Recipient {
  channel: string;
  /** Under another key a channel has other incidents, so it is then another recipient. */
  id: string;
  hasIncidents: boolean;
}

export const recipientOf = ({ name, incidentKeyDigest }: Channel): Recipient => ({
  channel: name,
  id: incidentKeyDigest ? `${name} ${incidentKeyDigest}` : name,
  hasIncidents: incidentKeyDigest !== undefined,
});

/** Each method reads the variable that a setting names, and says what is wrong if it holds nothing usable. */
export interface SecretReader {
  address(variable: string, setting: string): URL;
  token(variable: string, setting: string): string;
}

/** What a `type` stands for: the schema of its settings, which makes a destination of them. */
export type ChannelType = z.ZodType<(read: SecretReader) => Destination>;

export const defineChannel = <Settings>(
  settings: z.ZodType<Settings>,
  destination: (settings: Settings, read: SecretReader) => Destination,
): ChannelType => settings.transform((given) => (read: SecretReader) => destination(given, read));

export const channelSettings = <Shape extends z.ZodRawShape>(shape: Shape) => section({ type: z.string(), ...shape });

/** An address to which paths are added. A final slash is removed. */
export const webAddress = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with https:// or http://.' })
  .refine((url) => !/[@?#]/.test(url), 'must have no user, password, query or fragment.')
  .transform((url) => url.replace(/\/+$/, ''));

/** The setting for the address of a service that has one for all its users. */
export const baseUrl = (usual: string) => webAddress.prefault(usual).describe('The address of the service.');

export interface Post {
  /** Text is sent as it is, and anything else as JSON. */
  body: string | object;
  query?: Record<string, string>;
  headers?: Record<string, string>;
}

export interface Answer {
  status: number;
  headers: Pick<Headers, 'get'>;
  /** The start of the body. */
  text: string;
}
