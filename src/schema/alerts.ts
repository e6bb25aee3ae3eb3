import { sql } from 'drizzle-orm';
import { bigint, index, integer, jsonb, primaryKey, text } from 'drizzle-orm/pg-core';
import type { AlertState, Labels, Message } from '../model/alert.ts';
import { privateSchema, time } from './columns.ts';

/** What each rule remembers. `evaluated_at` doubles as its version, so that two workers cannot both act on it. */
export const alertRules = privateSchema.table('alert_rules', {
  rule: text().primaryKey(),
  evaluated_at: time().notNull(),
  /** The digest of the settings that decide which subjects the rule has. */
  selection_digest: text().notNull(),
  subjects: jsonb().$type<Record<string, AlertState>>().notNull(),
  /** When the rule last sent a message that was no reminder. It gathers what follows from that time. */
  sent_at: time(),
  /** What keeps the rule from seeing all that it should, in sentences. */
  warnings: text().array().notNull().default([]),
});

/** The incidents that a channel has opened and has yet to resolve. Each can be resolved only with its own key. */
export const incidents = privateSchema.table(
  'incidents',
  {
    incident: text().notNull(),
    /** The digest is empty for an incident from before keys were told apart, until its channel is next seen. */
    key_digest: text().notNull(),
    /** The channel that has that key, or that had it last. */
    channel: text().notNull(),
    /** The message that will resolve the incident, which is kept so that it can be sent even when its rule is gone. */
    closing: jsonb().$type<Message>().notNull(),
    /** Since when no channel of the settings has had its key. */
    key_lost_at: time(),
  },
  (row) => [primaryKey({ columns: [row.incident, row.key_digest] })],
);

export const silences = privateSchema.table('silences', {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  /** With NULL, it covers every rule. */
  rules: text().array(),
  filters: jsonb().notNull(),
  reason: text(),
  started_at: time().notNull().defaultNow(),
  ends_at: time().notNull(),
  /** It covers only the alerts that have exactly these values. An empty value stands for a label that the alert lacks. */
  labels: jsonb().$type<Labels>().notNull().default({}),
});

export const alerts = privateSchema.table(
  'alerts',
  {
    rule: text().notNull(),
    /** The subject is the `alertKey`. The views show `name` in its place. */
    subject: text().notNull(),
    fired_at: time().notNull(),
    condition: text().notNull(),
    name: text().notNull(),
    text: text().notNull(),
    ended_at: time(),
    ended_as: text(),
    labels: jsonb().$type<Labels>().notNull(),
  },
  (alert) => [
    primaryKey({ columns: [alert.rule, alert.subject, alert.fired_at] }),
    index('alerts_firing').on(alert.rule).where(sql`ended_at is null`),
    index('alerts_by_end').on(alert.ended_at),
  ],
);

export const outbox = privateSchema.table(
  'outbox',
  {
    position: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    channel: text().notNull(),
    message: jsonb().$type<Message>().notNull(),
    created_at: time().notNull().defaultNow(),
    attempts: integer().notNull().default(0),
    /** How many of the attempts failed in a way that leaves open whether the service took the message. */
    doubtful_attempts: integer().notNull().default(0),
    next_attempt_at: time().notNull().defaultNow(),
    last_error: text(),
    delivered_at: time(),
    /** A message that the channel will never take is set aside, so that it holds up no other. */
    refused_at: time(),
  },
  (row) => [
    index('outbox_waiting').on(row.channel, row.position).where(sql`delivered_at is null`),
    index('outbox_by_delivery').on(row.channel, row.delivered_at),
  ],
);
