CREATE TABLE "gpuledger_private"."replica_changes" (
	"since" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."replica_runs" (
	"key" bigint NOT NULL,
	"cluster_key" bigint NOT NULL,
	"valid_from" timestamp with time zone NOT NULL,
	"valid_to" timestamp with time zone NOT NULL,
	"gpu_count" integer,
	"is_list_price" boolean NOT NULL,
	"reports_faults" boolean NOT NULL,
	"region" text,
	"gpu" text,
	"node_id" text,
	"node_hostname" text,
	"provider" text,
	"price_per_hour" numeric,
	"currency" text,
	"lost" "tstzmultirange",
	"excused" "tstzmultirange"
);
--> statement-breakpoint
CREATE INDEX "replica_runs_by_end" ON "gpuledger_private"."replica_runs" USING btree ("valid_to");--> statement-breakpoint
CREATE INDEX "replica_runs_by_time" ON "gpuledger_private"."replica_runs" USING gist (tstzrange(valid_from, valid_to));