CREATE TABLE "gpuledger_private"."poll_packs" (
	"first_at" timestamp with time zone NOT NULL,
	"last_at" timestamp with time zone NOT NULL,
	"feed_id" integer NOT NULL,
	"start_offsets" "varbit" NOT NULL,
	"durations" "varbit" NOT NULL,
	"requests" "varbit" NOT NULL,
	"items" "varbit" NOT NULL,
	"rejected" "varbit" NOT NULL,
	"changes" "varbit" NOT NULL,
	"use_digests" bigint[]
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."poll_packs" ADD CONSTRAINT "poll_packs_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "poll_packs_by_feed" ON "gpuledger_private"."poll_packs" USING btree ("feed_id","first_at");--> statement-breakpoint
CREATE INDEX "poll_packs_by_end" ON "gpuledger_private"."poll_packs" USING brin ("last_at") WITH (autosummarize=on);--> statement-breakpoint
CREATE INDEX "polls_to_pack" ON "gpuledger_private"."polls" USING btree ("feed_id","started_at") WHERE outcome = 'ok';