import * as z from 'zod';
import { fitsInHeader } from '../../model/values.ts';
import { list, wholeNumber, word } from '../../settings/fields.ts';
import { clusterSettings } from '../clusters.ts';

export const slurmSettings = {
  ...clusterSettings,
  user: word
    .refine(fitsInHeader, 'must have no spaces or unusual characters.')
    .describe('The Slurm user for whom the token was made.'),
  partitions: list(word)
    .transform((names) => [...new Set(names)].sort())
    .optional()
    .describe(
      'The partitions whose GPU nodes are read. The default is every GPU node. Changing it starts the feed afresh.',
    ),
  replicas_wanted: wholeNumber(0, 1e6)
    .optional()
    .describe('How many GPU nodes there should be. Without it the pool may be autoscaled, and no node is missing.'),
  gpu: word
    .optional()
    .describe("The name of every node's GPU, such as H100 80GB SXM. The default is the type in gres."),
  gpus_per_replica: wholeNumber(1, 1e6)
    .optional()
    .describe('How many GPUs every node should have. A node that lists fewer is down.'),
  maintenance_reasons: list(word)
    .optional()
    .describe(
      'A drained or rebooting node is in maintenance if its reason begins with one of these, in any letter case.',
    ),
  api_version: z
    .string()
    .regex(/^v\d+\.\d+\.\d+$/, 'must be a version of the API, such as v0.0.42.')
    .optional()
    .describe('The version of the API to ask. The default is the newest that slurmrestd offers.'),
};

export type SlurmSettings = z.output<z.ZodObject<typeof slurmSettings>>;
