CREATE TABLE "gpuledger_private"."gpu_error_events" (
	"key" bigint NOT NULL,
	"seen_at" timestamp with time zone NOT NULL,
	"gpu_id" text NOT NULL,
	"code" integer NOT NULL,
	"gpu_index" integer,
	"is_age_known" boolean NOT NULL,
	"is_from_past" boolean NOT NULL,
	"cleared_at" timestamp with time zone,
	CONSTRAINT "gpu_error_events_key_seen_at_gpu_id_code_pk" PRIMARY KEY("key","seen_at","gpu_id","code")
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."gpu_error_events" ADD CONSTRAINT "gpu_error_events_key_replicas_key_fk" FOREIGN KEY ("key") REFERENCES "gpuledger_private"."replicas"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "gpu_error_events_by_time" ON "gpuledger_private"."gpu_error_events" USING btree ("seen_at");--> statement-breakpoint
CREATE INDEX "gpu_error_events_still_shown" ON "gpuledger_private"."gpu_error_events" USING btree ("key") WHERE cleared_at is null;