CREATE TABLE "gpuledger_private"."backfills" (
	"feed_id" integer PRIMARY KEY NOT NULL,
	"since" timestamp with time zone NOT NULL,
	"until" timestamp with time zone NOT NULL,
	"read_until" timestamp with time zone NOT NULL,
	"finished_at" timestamp with time zone,
	"leased_until" timestamp with time zone NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"error" text,
	CONSTRAINT "backfills_run_forward" CHECK (since <= read_until and read_until <= until)
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."backfills" ADD CONSTRAINT "backfills_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE cascade ON UPDATE no action;