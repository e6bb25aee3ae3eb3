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
    where fired_at < ${until} and coalesce(ended_at, 'infinity') > ${since}
    order by fired_at desc
    limit ${limit}`);

export type ChannelStatus = {
  channel: string;
  waiting: number;
  oldest_waiting_at: Date | null;
  last_error: string | null;
};

export const channelStatus = (db: Database): Promise<ChannelStatus[]> =>
  db.execute<ChannelStatus>(sql`select * from gpuledger.channel_status order by channel`);
