ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "stated_provider" text;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "provider" text;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "market" text;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "price_per_hour" numeric;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "currency" text;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "is_preempted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "reports_faults" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."vacancy_spans" ADD COLUMN "stated_provider" text;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."vacancy_spans" ADD COLUMN "provider" text;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."vacancy_spans" ADD COLUMN "market" text;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."vacancy_spans" ADD COLUMN "price_per_hour" numeric;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."vacancy_spans" ADD COLUMN "currency" text;