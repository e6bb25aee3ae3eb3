CREATE TABLE "gpuledger_private"."disk_peaks" (
	"time" timestamp with time zone NOT NULL,
	"cluster_key" bigint NOT NULL,
	"used_ratio" double precision,
	CONSTRAINT "disk_peaks_time_cluster_key_pk" PRIMARY KEY("time","cluster_key")
);
--> statement-breakpoint
CREATE TABLE "gpuledger_private"."snapshot_counts" (
	"feed_id" integer NOT NULL,
	"day" timestamp with time zone NOT NULL,
	"snapshots" integer NOT NULL,
	CONSTRAINT "snapshot_counts_feed_id_day_pk" PRIMARY KEY("feed_id","day")
);
--> statement-breakpoint
ALTER INDEX "gpuledger_private"."disk_samples_by_time" SET (autosummarize = on);--> statement-breakpoint
ALTER INDEX "gpuledger_private"."polls_by_time" SET (autosummarize = on);--> statement-breakpoint
ALTER TABLE "gpuledger_private"."replicas" ADD COLUMN "cluster_key" bigint;
UPDATE "gpuledger_private"."replicas" replica SET "cluster_key" = cluster.key
FROM "gpuledger_private"."clusters" cluster
WHERE (cluster.feed_id, cluster.cluster_id) = (replica.feed_id, replica.cluster_id);
ALTER TABLE "gpuledger_private"."replicas" ALTER COLUMN "cluster_key" SET NOT NULL;
--> statement-breakpoint
CREATE FUNCTION pg_temp.cluster_key_of(replica_key bigint) RETURNS bigint LANGUAGE sql STABLE AS $$
	SELECT cluster_key FROM "gpuledger_private"."replicas" WHERE key = replica_key
$$;
ALTER TABLE "gpuledger_private"."replica_spans" ADD COLUMN "cluster_key" bigint;
-- Unlike an update, this writes the table anew and leaves no dead rows behind.
ALTER TABLE "gpuledger_private"."replica_spans"
	ALTER COLUMN "cluster_key" TYPE bigint USING pg_temp.cluster_key_of("key"),
	ALTER COLUMN "cluster_key" SET NOT NULL;
DROP FUNCTION pg_temp.cluster_key_of;
--> statement-breakpoint
CREATE INDEX "alerts_by_end" ON "gpuledger_private"."alerts" USING btree ("ended_at");--> statement-breakpoint
CREATE INDEX "outbox_by_delivery" ON "gpuledger_private"."outbox" USING btree ("channel","delivered_at");--> statement-breakpoint
CREATE INDEX "cluster_spans_closed_by_time" ON "gpuledger_private"."cluster_spans" USING gist (tstzrange(valid_from, closed_at)) WHERE closed_as is not null;--> statement-breakpoint
CREATE INDEX "replica_spans_closed_by_time" ON "gpuledger_private"."replica_spans" USING gist (tstzrange(valid_from, closed_at)) WHERE closed_as is not null;--> statement-breakpoint
CREATE INDEX "replica_spans_out_of_sight" ON "gpuledger_private"."replica_spans" USING btree ("closed_at") WHERE closed_as = 'unknown';--> statement-breakpoint
CREATE INDEX "replica_spans_by_placement" ON "gpuledger_private"."replica_spans" USING btree ("cluster_key",hash_array_extended(array[gpu, region], 0),"valid_from");--> statement-breakpoint
INSERT INTO "gpuledger_private"."snapshot_counts"
SELECT feed_id, date_bin('1 day', started_at, timestamptz 'epoch'), count(*)
FROM "gpuledger_private"."polls"
WHERE outcome <> 'failed'
GROUP BY 1, 2;
--> statement-breakpoint
INSERT INTO "gpuledger_private"."disk_peaks"
SELECT date_bin('30 minutes', time, timestamptz 'epoch'), cluster_key, max(used_bytes::float8 / nullif(total_bytes, 0))
FROM "gpuledger_private"."disk_samples"
JOIN "gpuledger_private"."replicas" USING (key)
GROUP BY 1, 2
ORDER BY 1, 2;
