/** What is stored of alerts. */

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
  alerts: { subject: string; text: string; facts: object }[];
}

/** A subject that is firing, or about to. One that is neither is not kept. */
export interface Tracked {
  name: string;
  isFiring: boolean;
  /** Since when its condition has been seen, without a break, to disagree with `isFiring`. */
  turningSinceMs: number | null;
  /** The subject's level when it was last told of, if its rule has levels. */
  toldLevel?: number;
}
