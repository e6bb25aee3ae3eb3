import * as z from 'zod';
import { fitsInHeader, isFields } from '../../model/values.ts';
import { accepting, list, section, wholeNumber, word } from '../../settings/fields.ts';
import { clusterSettings } from '../clusters.ts';

/** A cluster is given as its id, or as its id with what the API does not say. */
const cluster = accepting(
  z.preprocess(
    (value) => (isFields(value) ? value : { id: value }),
    section({
      id: word.describe("The cluster's id."),
      gpu: word.optional().describe('The name of its GPU, such as H100 80GB SXM.'),
      gpus_per_replica: wholeNumber(0, 1e6).optional().describe('How many GPUs each replica has.'),
      replicas_wanted: wholeNumber(0, 1e6).optional().describe('How many replicas it should have.'),
    }),
  ),
  (mapping) => ({ anyOf: [mapping, { type: ['string', 'number'] }] }),
);

export const aionSettings = {
  ...clusterSettings,
  account_id: word.refine(fitsInHeader, 'must have no spaces or unusual characters.').describe("Your account's id."),
  project_id: word.describe('The id of the project that has the clusters.'),
  clusters: list(cluster)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'names a cluster twice.')
    .describe('The clusters to read, each as its id or as a mapping with its id.'),
  replica_kinds: list(word)
    .transform((kinds) => [...new Set(kinds.map((kind) => kind.toLowerCase()))].sort())
    .optional()
    .describe('The resource types that are replicas. The default is all of them. Changing it starts the feed afresh.'),
};

export type ClusterSettings = z.output<typeof cluster>;
