ALTER TABLE "gpuledger_private"."polls" ADD COLUMN "use_digest" bigint;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."open_use" ADD COLUMN "ceilings" jsonb DEFAULT '[]'::jsonb NOT NULL;