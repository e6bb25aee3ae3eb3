TRUNCATE "gpuledger_private"."replica_runs";--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "up_seconds" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "outage_seconds" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "outage_starts" timestamp with time zone[];--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "outage_lengths" double precision[];--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "outage_causes" text[];--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "pause_starts" timestamp with time zone[];--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "pause_ends" timestamp with time zone[];--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "pause_states" "gpuledger_private"."replica_state"[];--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "pause_outages" timestamp with time zone[];--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "pause_statuses" text[];--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_runs" ADD COLUMN "pause_reasons" text[];--> statement-breakpoint
CREATE INDEX "replica_runs_with_pauses" ON "gpuledger_private"."replica_runs" USING btree ("valid_to") WHERE pause_starts is not null;