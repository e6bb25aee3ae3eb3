import { and, eq, isNull, lte, min, notInArray, sql } from 'drizzle-orm';
import { fromNow } from '../database/clock.ts';
import type { Database } from '../database/connect.ts';
import { MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import { outbox } from '../schema/alerts.ts';
import type { Channel } from './channels/channel.ts';
import { type Refusal, SEND_TIMEOUT_MS, send } from './send.ts';

/** After this, a message that a dead worker had in hand is taken up again. */
const CLAIM_MS = SEND_TIMEOUT_MS + 5 * SECOND_MS;
const MAX_BACKOFF_MS = 5 * MINUTE_MS;

/**
 * Sends a channel's messages in order, until none is left or one is refused. Only the first in line is ever tried,
 * and by one worker at a time. None is given up on.
 */
export async function deliver(db: Database, channel: Channel, signal: AbortSignal): Promise<Refusal | null> {
  const first = db
    .select({ position: min(outbox.position) })
    .from(outbox)
    .where(and(eq(outbox.channel, channel.name), isNull(outbox.delivered_at)));

  while (!signal.aborted) {
    const [claimed] = await db
      .update(outbox)
      .set({ attempts: sql`attempts + 1`, next_attempt_at: fromNow(CLAIM_MS) })
      .where(and(eq(outbox.position, first), lte(outbox.next_attempt_at, sql`now()`)))
      .returning();
    if (!claimed) break;

    const refusal = await send(channel, claimed.message);
    const backoffMs = Math.min(SECOND_MS * 2 ** (claimed.attempts - 1), MAX_BACKOFF_MS);
    const result = refusal
      ? { last_error: refusal.reason, next_attempt_at: fromNow(Math.max(backoffMs, refusal.retryAfterMs)) }
      : { delivered_at: sql`now()` };
    await db.update(outbox).set(result).where(eq(outbox.position, claimed.position));
    if (refusal) return refusal;
  }
  return null;
}

/** The messages of a channel that is no longer in the settings have nowhere to go. */
export async function dropOtherChannels(db: Database, channels: Channel[]): Promise<void> {
  const names = channels.map(({ name }) => name);
  await db.delete(outbox).where(and(isNull(outbox.delivered_at), notInArray(outbox.channel, names)));
}
