/** Links a message to the pages. That is done as it is sent, so a message that has waited gets the address of today. */
import type { Labels, Message } from '../model/alert.ts';
import { ALERTS_PATH, subjectPath } from '../model/page-paths.ts';
import { webAddress } from './channels/channel.ts';

/** The smallest message, which is Discord's, has room for a title, a line and two links of this length. */
const MAX_URL_LENGTH = 400;
const MAX_PUBLIC_URL_LENGTH = 200;

export const publicUrlSetting = webAddress
  .transform((address) => new URL(`${address}/`).href)
  .refine(({ length }) => length <= MAX_PUBLIC_URL_LENGTH, `must have at most ${MAX_PUBLIC_URL_LENGTH} characters.`)
  .nullish()
  .describe('The address at which people open the pages. With it, each message links to the page of its subject.');

/** Returns the page that all these subjects have in common: their own, that of their cluster or GPU, or that of all alerts. */
export function sharedPathOf(subjects: Labels[]): string {
  const own = subjects.map(subjectPath);
  const wider = subjects.map(({ source, cluster_id, gpu }) =>
    subjectPath(cluster_id ? { source, cluster_id } : { gpu }),
  );
  return [own, wider].find((paths) => new Set(paths).size === 1)?.[0] ?? ALERTS_PATH;
}

/** Returns a message as a channel gets it. `publicUrl` ends with a slash, and without it there are no links. */
export function withLinks({ sharedPath, ...message }: Message, publicUrl: string | undefined): Message {
  if (!publicUrl) return message;
  const urlOf = (path: string) => publicUrl + (publicUrl.length + path.length <= MAX_URL_LENGTH ? path : ALERTS_PATH);
  return {
    ...message,
    url: urlOf(sharedPath ?? sharedPathOf(message.alerts.map(({ labels }) => labels))),
    alerts: message.alerts.map((alert) => ({ ...alert, url: urlOf(subjectPath(alert.labels)) })),
  };
}
