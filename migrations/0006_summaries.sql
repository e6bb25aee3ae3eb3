CREATE TABLE "gpuledger_private"."history_changes" (
	"since" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."offer_kinds" (
	"id" bigint PRIMARY KEY NOT NULL,
	"feed_id" integer NOT NULL,
	"gpu_count" integer NOT NULL,
	"multi_node" boolean NOT NULL,
	"gpu" text,
	"gpu_model" text,
	"market" text NOT NULL,
	"provider" text,
	"region" text,
	"country" text,
	"currencies" text[] NOT NULL,
	"scope_ids" bigint[] NOT NULL
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."offer_lifetimes" (
	"key" bigint PRIMARY KEY NOT NULL,
	"kind_id" bigint NOT NULL,
	"first_seen_at" timestamp with time zone,
	"listed_until" timestamp with time zone,
	"in_stock_until" timestamp with time zone,
	"feed_id" integer NOT NULL,
	"gpu_count" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."summaries" (
	"scope_id" bigint NOT NULL,
	"period_id" integer NOT NULL,
	"currency" text NOT NULL,
	"tells_stock" boolean NOT NULL,
	"hidden" tstzmultirange NOT NULL,
	"in_stock" tstzmultirange NOT NULL,
	"in_stock_micros" double precision[],
	"offer_micros" double precision[],
	"price_micros" double precision[],
	"best_price_micros" double precision[],
	"min_prices" double precision[],
	CONSTRAINT "summaries_period_id_scope_id_currency_pk" PRIMARY KEY("period_id","scope_id","currency")
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."summary_periods" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "gpuledger_private"."summary_periods_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1 CYCLE),
	"step" interval NOT NULL,
	"since" timestamp with time zone NOT NULL,
	"until" timestamp with time zone NOT NULL
);
--> statement-breakpoint
DROP INDEX "gpuledger_private"."offer_spans_lapsed";--> statement-breakpoint
DROP INDEX "gpuledger_private"."offer_spans_delisted";--> statement-breakpoint
ALTER TABLE "gpuledger_private"."summaries" ADD CONSTRAINT "summaries_period_id_summary_periods_id_fk" FOREIGN KEY ("period_id") REFERENCES "gpuledger_private"."summary_periods"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "offer_lifetimes_listed" ON "gpuledger_private"."offer_lifetimes" USING btree ("listed_until","first_seen_at");--> statement-breakpoint
CREATE INDEX "offer_lifetimes_in_stock" ON "gpuledger_private"."offer_lifetimes" USING btree ("kind_id","in_stock_until");--> statement-breakpoint
CREATE INDEX "offer_spans_delisted" ON "gpuledger_private"."offer_spans" USING brin ("closed_at" timestamptz_minmax_multi_ops) WHERE closed_as = 'gone';--> statement-breakpoint
-- Postgres then compresses every array of a summary, and still keeps them all in the row.
ALTER TABLE "gpuledger_private"."summaries" SET (toast_tuple_target = 128),
	ALTER "hidden" SET STORAGE MAIN, ALTER "in_stock" SET STORAGE MAIN, ALTER "in_stock_micros" SET STORAGE MAIN,
	ALTER "offer_micros" SET STORAGE MAIN, ALTER "price_micros" SET STORAGE MAIN,
	ALTER "best_price_micros" SET STORAGE MAIN, ALTER "min_prices" SET STORAGE MAIN, ALTER "currency" SET STORAGE PLAIN;
