ALTER TABLE "gpuledger_private"."feeds" ADD COLUMN "credit" text;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."feeds" ADD COLUMN "is_second_hand" boolean DEFAULT false NOT NULL;