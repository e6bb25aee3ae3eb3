import { z } from 'zod';
import { gpuLabel, parseGpu } from '../../model/gpu.ts';
import { isFields } from '../../model/values.ts';
import { list, section, word } from '../../settings/fields.ts';
import { baseUrl, clusterSourceFields } from '../../settings/source.ts';

/** An id, or an id with what the API does not say. */
const cluster = z.preprocess(
  (value) => (isFields(value) ? value : { id: value }),
  section({
    id: word,
    gpu: word.transform((name) => gpuLabel(parseGpu(name))).optional(),
    gpus_per_replica: z.int().min(0).max(1e6).optional(),
    replicas_wanted: z.int().min(0).max(1e6).optional(),
  }),
);

export const aionSettings = section({
  ...clusterSourceFields,
  base_url: baseUrl,
  account_id: word.pipe(z.string().regex(/^[!-~]+$/, 'must have no spaces or unusual characters.')),
  project_id: word,
  clusters: list(cluster).refine(
    (all) => new Set(all.map(({ id }) => id)).size === all.length,
    'names a cluster twice.',
  ),
  replica_kinds: list(word)
    .transform((kinds) => [...new Set(kinds.map((kind) => kind.toLowerCase()))].sort())
    .optional(),
});

export type ClusterSettings = z.output<typeof cluster>;
