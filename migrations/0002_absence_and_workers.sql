CREATE TABLE "gpuledger_private"."workers" (
	"id" uuid PRIMARY KEY NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"seen_at" timestamp with time zone NOT NULL,
	"host" text NOT NULL,
	"settings" text NOT NULL,
	"settings_digest" text NOT NULL,
	"sources" text[] NOT NULL,
	"rules" text[] NOT NULL,
	"problem" text
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."outbox" ADD COLUMN "refused_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."cluster_spans" ADD COLUMN "missing_since" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."cluster_spans" ADD COLUMN "most_up" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "missing_since" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."feeds" ADD COLUMN "unread_clusters" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."feeds" ADD COLUMN "polled_from" text;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."ledger" ADD COLUMN "channels" text[];--> statement-breakpoint
ALTER TABLE "gpuledger_private"."offer_spans" ADD COLUMN "missing_since" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."ledger" DROP COLUMN "settings_digest";--> statement-breakpoint
ALTER TABLE "gpuledger_private"."ledger" DROP COLUMN "settings_started_at";--> statement-breakpoint
ALTER TABLE "gpuledger_private"."ledger" DROP COLUMN "settings_seen_at";--> statement-breakpoint
-- Each cluster goes on from the most replicas that it has had up since its last stop.
UPDATE "gpuledger_private"."cluster_spans" span
SET most_up = coalesce(least(nullif(replicas_wanted, 0), (
  SELECT coalesce(max(least(replicas_up, replicas_wanted)), 0) FROM "gpuledger_private"."cluster_spans"
  WHERE key = span.key AND valid_from > coalesce(
    (SELECT max(valid_from) FROM "gpuledger_private"."cluster_spans" WHERE key = span.key AND state = 'stopped'),
    '-infinity'
  )
)), 0)
WHERE closed_as IS NULL;--> statement-breakpoint
-- Stored format 1 took these words for "in stock".
UPDATE "gpuledger_private"."offer_spans" SET stock = 'unavailable'
WHERE stock ~* '^(not.?available|(out.?of|no|not.?in).?(stock|capacity)|sold.?out|none|exhausted)$';
