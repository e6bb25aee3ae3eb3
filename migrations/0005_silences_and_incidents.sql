CREATE TABLE "gpuledger_private"."silences" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "gpuledger_private"."silences_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"rules" text[],
	"filters" jsonb NOT NULL,
	"reason" text,
	"started_at" timestamp with time zone DEFAULT now() NOT NULL,
	"ends_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "gpuledger_private"."alert_rules" ADD COLUMN "sent_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "gpuledger_private"."alert_rules" ADD COLUMN "open_incidents" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
-- Until now, whatever fired was told at once. It must not be told again.
UPDATE "gpuledger_private"."alert_rules" SET "subjects" = (
	SELECT coalesce(jsonb_object_agg(key, value - 'toldLevel' || CASE WHEN value @> '{"isFiring": true}' THEN
		jsonb_build_object('told', jsonb_strip_nulls(jsonb_build_object(
			'atMs', round(1000 * extract(epoch FROM "evaluated_at")), 'level', value -> 'toldLevel', 'incident', 'upgrade'
		))) ELSE '{}' END), '{}')
	FROM jsonb_each("subjects")
);
