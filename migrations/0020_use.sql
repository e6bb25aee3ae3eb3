CREATE TABLE "gpuledger_private"."open_use" (
	"key" bigint NOT NULL,
	"valid_from" timestamp with time zone NOT NULL,
	"valid_to" timestamp with time zone NOT NULL,
	"allocated_gpu_seconds" double precision,
	"busy_gpu_seconds" double precision,
	"allocated_marks" "bytea",
	"busy_marks" "bytea",
	"feed_id" integer NOT NULL,
	"gpus_allocated" double precision,
	"gpus_busy" double precision,
	CONSTRAINT "open_use_pkey" PRIMARY KEY("key")
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."use_periods" (
	"key" bigint NOT NULL,
	"valid_from" timestamp with time zone NOT NULL,
	"valid_to" timestamp with time zone NOT NULL,
	"allocated_gpu_seconds" double precision,
	"busy_gpu_seconds" double precision,
	"allocated_marks" "bytea",
	"busy_marks" "bytea",
	CONSTRAINT "use_periods_pkey" PRIMARY KEY("key","valid_from"),
	CONSTRAINT "use_periods_runs_forward" CHECK (valid_from < valid_to)
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."open_use" ADD CONSTRAINT "open_use_key_replicas_key_fk" FOREIGN KEY ("key") REFERENCES "gpuledger_private"."replicas"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."open_use" ADD CONSTRAINT "open_use_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."use_periods" ADD CONSTRAINT "use_periods_key_replicas_key_fk" FOREIGN KEY ("key") REFERENCES "gpuledger_private"."replicas"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
-- A poll may update every row. With room on its page, an update touches no index and needs no vacuum.
ALTER TABLE "gpuledger_private"."open_use" SET (fillfactor = 40);
