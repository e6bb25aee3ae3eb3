-- Stored format 2 keeps each offer's identity, and the source's own words for each GPU and provider.

CREATE TABLE "gpuledger_private"."aliases" (
	"filter" text NOT NULL,
	"alias" text NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "aliases_filter_alias_name_pk" PRIMARY KEY("filter","alias","name")
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."ledger"
	ADD COLUMN "writer" text DEFAULT '' NOT NULL,
	ADD COLUMN "aliases" jsonb DEFAULT '{}'::jsonb NOT NULL,
	ADD COLUMN "names_digest" text;
ALTER TABLE "gpuledger_private"."ledger" ALTER COLUMN "writer" DROP DEFAULT;
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."feeds" ADD COLUMN "may_hold_merged_offers" boolean DEFAULT false NOT NULL;
UPDATE "gpuledger_private"."feeds" SET "may_hold_merged_offers" = true WHERE "kind" = 'offers';
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."alert_rules" RENAME COLUMN "scope_digest" TO "selection_digest";
ALTER TABLE "gpuledger_private"."polls" DROP COLUMN "checksum";
--> statement-breakpoint

-- Format 1 kept only a label for the GPU of a cluster. Its parts now stand for the source's own words.
-- It wrote "1g.5gb" as "1G. 5GB", which is joined again.
CREATE FUNCTION pg_temp.stated_gpu(label text) RETURNS jsonb LANGUAGE sql IMMUTABLE STRICT AS $$
	SELECT jsonb_strip_nulls(jsonb_build_object('name', part[1], 'memory_gb', part[2]::numeric, 'form_factor', part[3]))
	FROM regexp_match(regexp_replace(label, '(\dG?\.) (\d+GB)', '\1\2'), '^(.+?)(?: (\d+)GB)?(?: (SXM|PCIe|NVL|OAM))?$') AS part
$$;
ALTER TABLE "gpuledger_private"."cluster_spans" DROP COLUMN "state_digest", ADD COLUMN "stated_gpu" jsonb;
ALTER TABLE "gpuledger_private"."replica_spans" DROP COLUMN "state_digest", ADD COLUMN "stated_gpu" jsonb;
-- Unlike an update, this writes the table anew and leaves no dead rows behind.
ALTER TABLE "gpuledger_private"."cluster_spans" ALTER COLUMN "stated_gpu" TYPE jsonb USING pg_temp.stated_gpu("gpu");
ALTER TABLE "gpuledger_private"."replica_spans" ALTER COLUMN "stated_gpu" TYPE jsonb USING pg_temp.stated_gpu("gpu");
DROP FUNCTION pg_temp.stated_gpu;
--> statement-breakpoint

-- Only the terms of open spans are ever compared, so the step gives only those a real digest.
ALTER TABLE "gpuledger_private"."offer_terms" ADD COLUMN "columns_digest" bigint DEFAULT 0 NOT NULL;
ALTER TABLE "gpuledger_private"."offer_terms" ALTER COLUMN "columns_digest" DROP DEFAULT;
ALTER TABLE "gpuledger_private"."offers"
	ADD COLUMN "identity" text,
	ADD COLUMN "inherited_key" bigint,
	ADD COLUMN "stated_provider" text,
	ADD COLUMN "stated_gpu" jsonb,
	ADD COLUMN "region" text,
	ALTER COLUMN "regions" DROP NOT NULL;
--> statement-breakpoint
-- step: identities
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."offer_terms" DROP COLUMN "region";
ALTER TABLE "gpuledger_private"."offers" DROP COLUMN "regions";
