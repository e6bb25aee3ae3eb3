import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { type Row, select } from './select.ts';

export type FiringAlert = Row<'firing_alerts'>;
export type ChannelStatus = Row<'channel_status'>;

/** The rows also have the last two columns of `alert_history`, as the API has always had. */
export const firingAlerts = (db: Database): Promise<FiringAlert[]> =>
  db.execute<FiringAlert>(sql`
    select *, null as ended_at, null as ended_as from gpuledger.firing_alerts order by rule, fired_at, subject`);

export const storedWarnings = (db: Database) => select(db, 'rule_warnings', {}, sql`order by rule, warning`);
export const channelStatus = (db: Database) => select(db, 'channel_status', {}, sql`order by channel`);

/** Returns, for each rule that has alerts which are held, the oldest of them and their number. */
export const heldAlerts = (db: Database) =>
  db.execute<FiringAlert & { alerts: number }>(sql`
    select distinct on (rule) *, count(*) over (partition by rule) as alerts
    from gpuledger.firing_alerts
    where held_because is not null
    order by rule, fired_at, subject`);

type Undelivered = Omit<Row<'undelivered_messages'>, 'message'>;
const UNDELIVERED = sql`select channel, rule, title, created_at, refused_at, last_error from gpuledger.undelivered_messages`;

/** Returns the newest of the messages that were set aside in the last week. */
export const recentRefusals = (db: Database, limit: number) =>
  db.execute<Undelivered>(
    sql`${UNDELIVERED} where refused_at > now() - interval '7 days' order by refused_at desc limit ${limit}`,
  );

/** Returns the incidents that no channel can resolve, while their alerts fire and for a week after their key was lost. */
export function strandedIncidents(db: Database) {
  const isStranded = sql`key_lost_at is not null and (not is_over or key_lost_at > now() - interval '7 days')`;
  return select(db, 'open_incidents', {}, sql`where ${isStranded} order by key_lost_at, dedup_key`);
}
