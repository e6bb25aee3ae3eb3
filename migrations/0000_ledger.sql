CREATE SCHEMA "gpuledger_private";
--> statement-breakpoint
CREATE TYPE "gpuledger_private"."cluster_state" AS ENUM('up', 'degraded', 'down', 'starting', 'stopped', 'unknown');--> statement-breakpoint
CREATE TYPE "gpuledger_private"."replica_state" AS ENUM('up', 'down', 'starting', 'stopped', 'unknown');--> statement-breakpoint
CREATE TYPE "gpuledger_private"."closing" AS ENUM('changed', 'gone', 'unknown');--> statement-breakpoint
CREATE TYPE "gpuledger_private"."feed_kind" AS ENUM('offers', 'clusters');--> statement-breakpoint
CREATE TYPE "gpuledger_private"."feed_origin" AS ENUM('poll', 'import');--> statement-breakpoint
CREATE TYPE "gpuledger_private"."outcome" AS ENUM('ok', 'partial', 'failed');--> statement-breakpoint
CREATE TABLE "gpuledger_private"."alert_rules" (
	"rule" text PRIMARY KEY NOT NULL,
	"evaluated_at" timestamp with time zone NOT NULL,
	"scope_digest" text NOT NULL,
	"subjects" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."alerts" (
	"rule" text NOT NULL,
	"subject" text NOT NULL,
	"fired_at" timestamp with time zone NOT NULL,
	"condition" text NOT NULL,
	"name" text NOT NULL,
	"text" text NOT NULL,
	"ended_at" timestamp with time zone,
	"ended_as" text,
	CONSTRAINT "alerts_rule_subject_fired_at_pk" PRIMARY KEY("rule","subject","fired_at")
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."outbox" (
	"position" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "gpuledger_private"."outbox_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"channel" text NOT NULL,
	"message" jsonb NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"next_attempt_at" timestamp with time zone DEFAULT now() NOT NULL,
	"last_error" text,
	"delivered_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."cluster_spans" (
	"key" bigint NOT NULL,
	"valid_from" timestamp with time zone NOT NULL,
	"valid_to" timestamp with time zone,
	"closed_at" timestamp with time zone,
	"closed_as" "gpuledger_private"."closing",
	"state_digest" bigint NOT NULL,
	"state_since" timestamp with time zone NOT NULL,
	"cluster" text NOT NULL,
	"status" text,
	"status_reason" text,
	"gpu" text,
	"details" jsonb NOT NULL,
	"state" "gpuledger_private"."cluster_state" NOT NULL,
	"gpus_per_replica" integer,
	"replicas_wanted" integer,
	"replicas_up" integer,
	"replicas_missing" integer NOT NULL,
	"has_been_up" boolean NOT NULL,
	"restarted_at" timestamp with time zone,
	CONSTRAINT "cluster_spans_pkey" PRIMARY KEY("key","valid_from"),
	CONSTRAINT "cluster_spans_runs_forward" CHECK (valid_from < valid_to and valid_to <= closed_at),
	CONSTRAINT "cluster_spans_closes_whole" CHECK (closed_as is null and closed_at is null or num_nulls(closed_as, closed_at, valid_to) = 0)
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."clusters" (
	"key" bigint PRIMARY KEY NOT NULL,
	"feed_id" integer NOT NULL,
	"cluster_id" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."disk_samples" (
	"key" bigint NOT NULL,
	"time" timestamp with time zone NOT NULL,
	"used_bytes" bigint NOT NULL,
	"total_bytes" bigint,
	CONSTRAINT "disk_samples_key_time_pk" PRIMARY KEY("key","time")
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."replica_gauges" (
	"key" bigint PRIMARY KEY NOT NULL,
	"failed_health_checks" integer,
	"last_health_check_at" timestamp with time zone,
	"disk_used_bytes" bigint,
	"disk_total_bytes" bigint,
	"disk_sampled_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."replica_spans" (
	"key" bigint NOT NULL,
	"valid_from" timestamp with time zone NOT NULL,
	"valid_to" timestamp with time zone,
	"closed_at" timestamp with time zone,
	"closed_as" "gpuledger_private"."closing",
	"state_digest" bigint NOT NULL,
	"state_since" timestamp with time zone NOT NULL,
	"cluster" text NOT NULL,
	"status" text,
	"status_reason" text,
	"gpu" text,
	"details" jsonb NOT NULL,
	"state" "gpuledger_private"."replica_state" NOT NULL,
	"kind" text,
	"node_id" text,
	"node_hostname" text,
	"region" text,
	"gpu_count" integer,
	"created_at" timestamp with time zone,
	"grace_until" timestamp with time zone,
	"outage_started_at" timestamp with time zone,
	CONSTRAINT "replica_spans_pkey" PRIMARY KEY("key","valid_from"),
	CONSTRAINT "replica_spans_runs_forward" CHECK (valid_from < valid_to and valid_to <= closed_at),
	CONSTRAINT "replica_spans_closes_whole" CHECK (closed_as is null and closed_at is null or num_nulls(closed_as, closed_at, valid_to) = 0)
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."replicas" (
	"key" bigint PRIMARY KEY NOT NULL,
	"feed_id" integer NOT NULL,
	"cluster_id" text NOT NULL,
	"replica_id" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."coverage" (
	"feed_id" integer NOT NULL,
	"fresh_since" timestamp with time zone NOT NULL,
	"fresh_until" timestamp with time zone NOT NULL,
	"gap_until" timestamp with time zone NOT NULL,
	CONSTRAINT "coverage_feed_id_fresh_since_pk" PRIMARY KEY("feed_id","fresh_since"),
	CONSTRAINT "coverage_runs_forward" CHECK (fresh_since <= fresh_until and fresh_until <= gap_until)
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."feeds" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "gpuledger_private"."feeds_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"source" text NOT NULL,
	"feed" text NOT NULL,
	"scope" text NOT NULL,
	"kind" "gpuledger_private"."feed_kind" NOT NULL,
	"origin" "gpuledger_private"."feed_origin" NOT NULL,
	"in_service" boolean DEFAULT false NOT NULL,
	"version" bigint DEFAULT 0 NOT NULL,
	"last_snapshot_at" timestamp with time zone,
	"fresh_since" timestamp with time zone,
	"fresh_until" timestamp with time zone,
	"retired_at" timestamp with time zone,
	"leased_until" timestamp with time zone,
	CONSTRAINT "feeds_one_per_scope" UNIQUE("source","feed","scope"),
	CONSTRAINT "feeds_fresh_after_snapshot" CHECK (fresh_since <= last_snapshot_at and last_snapshot_at < fresh_until)
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."polls" (
	"started_at" timestamp with time zone NOT NULL,
	"finished_at" timestamp with time zone NOT NULL,
	"feed_id" integer NOT NULL,
	"outcome" "gpuledger_private"."outcome" NOT NULL,
	"requests" integer NOT NULL,
	"items" integer,
	"rejected" integer,
	"changes" integer NOT NULL,
	"error_kind" text,
	"error" text,
	"checksum" bigint,
	CONSTRAINT "polls_say_why" CHECK ((outcome = 'ok') = (error is null))
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."ledger" (
	"is_only_row" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"release" text NOT NULL,
	"definitions_digest" text NOT NULL,
	"pruned_before" timestamp with time zone,
	"settings_digest" text,
	"settings_started_at" timestamp with time zone,
	"settings_seen_at" timestamp with time zone,
	CONSTRAINT "ledger_has_one_row" CHECK (is_only_row)
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."offer_spans" (
	"key" bigint NOT NULL,
	"terms_key" bigint NOT NULL,
	"valid_from" timestamp with time zone NOT NULL,
	"valid_to" timestamp with time zone,
	"closed_at" timestamp with time zone,
	"closed_as" "gpuledger_private"."closing",
	"was_listed" boolean NOT NULL,
	"price_changed" boolean NOT NULL,
	"stock_changed" boolean NOT NULL,
	"price_per_hour" numeric,
	"currency" text,
	"stock" text NOT NULL,
	"previous_price_per_hour" numeric,
	"previous_stock" text,
	CONSTRAINT "offer_spans_pkey" PRIMARY KEY("key","valid_from"),
	CONSTRAINT "offer_spans_runs_forward" CHECK (valid_from < valid_to and valid_to <= closed_at),
	CONSTRAINT "offer_spans_closes_whole" CHECK (closed_as is null and closed_at is null or num_nulls(closed_as, closed_at, valid_to) = 0),
	CONSTRAINT "offer_spans_price_above_zero" CHECK (price_per_hour > 0)
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."offer_terms" (
	"key" bigint PRIMARY KEY NOT NULL,
	"region" text,
	"extras_per_hour" numeric,
	"interconnect_type" text,
	"interconnect_gbps" numeric,
	"prepaid_hours" numeric,
	"is_variable_price" boolean,
	"vcpus" numeric,
	"memory_gb" numeric,
	"disk_gb" numeric,
	"details" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."offers" (
	"key" bigint PRIMARY KEY NOT NULL,
	"feed_id" integer NOT NULL,
	"provider" text,
	"cloud_id" text,
	"gpu" text,
	"gpu_model" text,
	"gpu_memory_gb" integer,
	"form_factor" text,
	"gpu_count" integer NOT NULL,
	"multi_node" boolean NOT NULL,
	"market" text NOT NULL,
	"data_center" text,
	"country" text,
	"regions" text[] NOT NULL,
	"currencies" text[] NOT NULL
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."cluster_spans" ADD CONSTRAINT "cluster_spans_key_clusters_key_fk" FOREIGN KEY ("key") REFERENCES "gpuledger_private"."clusters"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."clusters" ADD CONSTRAINT "clusters_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."disk_samples" ADD CONSTRAINT "disk_samples_key_replicas_key_fk" FOREIGN KEY ("key") REFERENCES "gpuledger_private"."replicas"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_gauges" ADD CONSTRAINT "replica_gauges_key_replicas_key_fk" FOREIGN KEY ("key") REFERENCES "gpuledger_private"."replicas"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_spans" ADD CONSTRAINT "replica_spans_key_replicas_key_fk" FOREIGN KEY ("key") REFERENCES "gpuledger_private"."replicas"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replicas" ADD CONSTRAINT "replicas_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."coverage" ADD CONSTRAINT "coverage_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."polls" ADD CONSTRAINT "polls_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."offer_spans" ADD CONSTRAINT "offer_spans_key_offers_key_fk" FOREIGN KEY ("key") REFERENCES "gpuledger_private"."offers"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."offer_spans" ADD CONSTRAINT "offer_spans_terms_key_offer_terms_key_fk" FOREIGN KEY ("terms_key") REFERENCES "gpuledger_private"."offer_terms"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."offers" ADD CONSTRAINT "offers_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "alerts_firing" ON "gpuledger_private"."alerts" USING btree ("rule") WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX "outbox_waiting" ON "gpuledger_private"."outbox" USING btree ("channel","position") WHERE delivered_at is null;--> statement-breakpoint
CREATE UNIQUE INDEX "cluster_spans_one_open" ON "gpuledger_private"."cluster_spans" USING btree ("key") WHERE closed_as is null;--> statement-breakpoint
CREATE INDEX "disk_samples_by_time" ON "gpuledger_private"."disk_samples" USING brin ("time");--> statement-breakpoint
CREATE UNIQUE INDEX "replica_spans_one_open" ON "gpuledger_private"."replica_spans" USING btree ("key") WHERE closed_as is null;--> statement-breakpoint
CREATE INDEX "replica_spans_by_outage" ON "gpuledger_private"."replica_spans" USING btree ("key","outage_started_at","valid_from") WHERE outage_started_at is not null;--> statement-breakpoint
CREATE INDEX "polls_by_feed" ON "gpuledger_private"."polls" USING btree ("feed_id","started_at");--> statement-breakpoint
CREATE INDEX "polls_by_time" ON "gpuledger_private"."polls" USING brin ("started_at");--> statement-breakpoint
CREATE UNIQUE INDEX "offer_spans_one_open" ON "gpuledger_private"."offer_spans" USING btree ("key") WHERE closed_as is null;--> statement-breakpoint
CREATE INDEX "offer_spans_delisted" ON "gpuledger_private"."offer_spans" USING btree ("closed_at") WHERE closed_as = 'gone';--> statement-breakpoint
CREATE INDEX "offer_spans_lapsed" ON "gpuledger_private"."offer_spans" USING btree ("key","valid_to") WHERE valid_to < coalesce(closed_at, 'infinity');