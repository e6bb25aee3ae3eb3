import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Window } from './window.ts';

export type AlertRow = {
  rule: string;
  subject: string;
  text: string;
  fired_at: Date;
  ended_at: Date | null;
  ended_as: string | null;
};

export const firingAlerts = (db: Database): Promise<AlertRow[]> =>
  db.execute<AlertRow>(
    sql`select * from gpuledger.alert_history where ended_at is null order by rule, fired_at, subject`,
  );

export const latestAlerts = (db: Database, { since, until }: Window, limit: number): Promise<AlertRow[]> =>
  db.execute<AlertRow>(sql`
    select * from gpuledger.alert_history
    where fired_at < ${until} and (ended_at is null or ended_at > ${since})
    order by fired_at desc
    limit ${limit}`);

export type ChannelStatus = {
  channel: string;
  waiting: number;
  oldest_waiting_at: Date | null;
  last_error: string | null;
  in_service: boolean;
  is_failing: boolean;
};

export const channelStatus = (db: Database): Promise<ChannelStatus[]> =>
  db.execute<ChannelStatus>(sql`select * from gpuledger.channel_status order by channel`);

export type RefusedMessage = { channel: string; title: string; refused_at: Date; last_error: string };

/** Returns the newest of the messages that were set aside in the last week. */
export const lateRefusals = (db: Database, limit: number): Promise<RefusedMessage[]> =>
  db.execute<RefusedMessage>(sql`
    select channel, title, refused_at, last_error from gpuledger.undelivered_messages
    where refused_at > now() - interval '7 days'
    order by refused_at desc
    limit ${limit}`);
