/** What is stored of alerts. */
import type { Fields } from './values.ts';

/** The labels say what an alert is about: a GPU in a market, a feed, a cluster or a replica. */
export interface Labels {
  source?: string;
  feed?: string;
  cluster_id?: string;
  cluster?: string;
  replica_id?: string;
  node_id?: string;
  node_hostname?: string;
  gpu?: string;
  market?: string;
}

/** Returns a text that tells one subject from all others. It leaves out a cluster's name and a replica's node, which may change. */
export const identityOf = ({ source, feed, cluster_id, replica_id, gpu, market }: Labels): string =>
  JSON.stringify([source, feed, cluster_id, replica_id, gpu, market]);

/** Returns the key under which a rule stores an alert. Keys are only ever compared. */
export const alertKey = (when: string, labels: Labels): string => `${when} ${identityOf(labels)}`;

/** Words the labels for people. `showsClusterId` is for clusters that share a name. Nothing reads this text back. */
export function subjectName(labels: Labels, showsClusterId = false): string {
  if (labels.market) return `${labels.gpu} ${labels.market.replace('_', '-')}`;
  const cluster = showsClusterId ? `${labels.cluster} (${labels.cluster_id})` : labels.cluster;
  return [labels.source, cluster ?? labels.feed, labels.replica_id].filter((part) => part !== undefined).join('/');
}

/** What the outbox holds, and the body that a `webhook` channel is sent. */
export interface Message {
  /** The id is the same on every attempt to deliver the message. */
  id: string;
  status: 'firing' | 'resolved' | 'test';
  rule: string;
  when: string;
  time: string;
  title: string;
  /** How many subjects the message is about. `alerts` may hold fewer. */
  count: number;
  alerts: { subject: string; labels: Labels; text: string; facts: object; url?: string }[];
  /** The page that all the subjects share. It is stored only where `alerts` leaves some out, and is never sent. */
  sharedPath?: string;
  /** The addresses of pages are added as the message is sent, if the settings have `public_url`. */
  url?: string;
  /** The incident that the message opens, adds to or closes. Only a channel that has incidents is given one. */
  incident?: string;
}

/** A message on its way to one channel. */
export interface Delivery {
  channel: string;
  message: Message;
}

/** What a message says of one subject. */
export interface Report {
  /** The text completes a sentence that begins with the subject's name. It may be all that someone has to act on. */
  text: string;
  /** The facts say the same for programs. */
  facts: object;
  /** The offer or the replicas that the report is about, with the columns that filters need besides the labels. */
  items?: Fields[];
  /** How far the condition is met, such as the price. The rule compares it with the level last sent. */
  level?: number;
}

/** What the channels have been sent about an alert, and what is still to be sent. */
export interface NotificationState {
  /** `lastSent` is set from the message that says that the alert fires until the one that says that it has resolved. */
  lastSent?: {
    atMs: number;
    level?: number;
    incident: string;
    /** When each recipient was last notified, by its id. Release 0.2.0 did not store these times. */
    atMsByRecipient?: Record<string, number>;
  };
  /** The unsent reports wait for the rule to stop gathering. */
  unsentFiring?: Report;
  unsentResolved?: Report;
  /** Whether a silence has covered the alert since the last message about it. */
  wasSilenced?: boolean;
}

/** How things are with a firing alert, for the view `firing_alerts`. While the alert is held, this is what was last known. */
export interface CurrentState {
  /** The whole sentence. It does not say since when, so it changes only when the subject does. */
  text: string;
  since?: string;
  /** What the filters of a silence are held against. */
  items?: Fields[];
}

export interface FiringState {
  isFiring: boolean;
  /** Since when the condition has been seen, without a break, to disagree with `isFiring`. */
  turningSinceMs: number | null;
}

/** An alert that is firing, is about to fire, or has a report waiting. A rule keeps no state for any other. */
export interface AlertState extends FiringState, NotificationState {
  when: string;
  labels: Labels;
  name: string;
  current?: CurrentState;
  /** Why the alert can neither be confirmed nor resolve, while it fires and its subject's state is unknown. */
  heldBecause?: string;
  /** Whether all that it has fired for was one-off. See `Evaluation`. */
  isOneOff?: boolean;
  /** What would have become of the alert if its stale offers had sold out, and whose offers last held it. */
  withoutStale?: FiringState & { staleSellers: string[] };
}
