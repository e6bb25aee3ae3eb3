CREATE TYPE "gpuledger_private"."past_origin" AS ENUM('poll', 'backfill', 'import');--> statement-breakpoint
CREATE TABLE "gpuledger_private"."pasts" (
	"feed_id" integer NOT NULL,
	"first_at" timestamp with time zone NOT NULL,
	"last_at" timestamp with time zone NOT NULL,
	"origin" "gpuledger_private"."past_origin" NOT NULL,
	CONSTRAINT "pasts_feed_id_first_at_pk" PRIMARY KEY("feed_id","first_at"),
	CONSTRAINT "pasts_run_forward" CHECK (first_at <= last_at)
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."cluster_spans" ADD COLUMN "report" jsonb;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "report" jsonb;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."feeds" ADD COLUMN "past_of" integer;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."pasts" ADD CONSTRAINT "pasts_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE no action ON UPDATE no action;