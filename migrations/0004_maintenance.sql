ALTER TYPE "gpuledger_private"."cluster_state" ADD VALUE 'maintenance';--> statement-breakpoint
ALTER TYPE "gpuledger_private"."replica_state" ADD VALUE 'maintenance';