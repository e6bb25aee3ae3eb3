ALTER TYPE "gpuledger_private"."feed_kind" ADD VALUE 'rates';--> statement-breakpoint
CREATE TABLE "gpuledger_private"."rates" (
	"currency" text NOT NULL,
	"date" date NOT NULL,
	"feed_id" integer NOT NULL,
	"per_euro" numeric NOT NULL,
	CONSTRAINT "rates_currency_date_feed_id_pk" PRIMARY KEY("currency","date","feed_id"),
	CONSTRAINT "rates_above_zero" CHECK (per_euro > 0)
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."rates" ADD CONSTRAINT "rates_feed_id_feeds_id_fk" FOREIGN KEY ("feed_id") REFERENCES "gpuledger_private"."feeds"("id") ON DELETE no action ON UPDATE no action;