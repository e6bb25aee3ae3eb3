import * as z from 'zod';
import { MINUTE_MS } from '../../model/duration.ts';
import { duration, wholeNumber, word } from '../../settings/fields.ts';
import { describesSettings } from '../clusters.ts';
import { headersSetting } from '../headers.ts';
import { pastSettings } from '../source.ts';

/** The past is read in steps of this length. It is also the time for which Prometheus finds a sample by default. */
export const STEP_MS = 5 * MINUTE_MS;

const LABEL = /[A-Za-z_]\w*/.source;
const QUOTED = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/.source;
const MATCHER = new RegExp(`\\s*(${LABEL})\\s*(=~|!~|!=|=)\\s*(${QUOTED})\\s*(?:,|$)`, 'gy');

/** Only matchers are let through, so that a selector narrows each query and cannot turn it into another. */
const selector = z.string('must be text. If it has braces, put it in single quotes.').transform((input, context) => {
  const inner = input
    .trim()
    .replace(/^\{(.*)\}$/s, '$1')
    .trim();
  const matches = [...inner.matchAll(MATCHER)];
  if (inner === '' || matches.map(([whole]) => whole).join('') !== inner) {
    context.addIssue('must be label matchers with their values in quotes, as in cluster="train", job=~"dcgm.*".');
  }
  return matches.map(([, label, operator, value]) => `${label}${operator}${value}`).sort();
});

export const prometheusSettings = {
  ...pastSettings,
  ...describesSettings,
  selector: selector
    .optional()
    .describe('Label matchers that choose the GPUs, as in cluster="train". Changing it starts the feed afresh.'),
  host_label: z
    .string()
    .regex(new RegExp(`^${LABEL}$`), 'must be the name of a label, such as kubernetes_node.')
    .optional()
    .describe(
      "The label that names a GPU's host. The default is Hostname or hostname. Changing it starts the feed afresh.",
    ),
  headers: headersSetting.optional().describe('Further headers, such as that of a tenant. The key does not go here.'),
  delay: duration(0, STEP_MS)
    .prefault('1m')
    .describe(
      'How far behind the present a poll reads, so that all the samples of that time have arrived. It is 5m at most.',
    ),
  replicas_wanted: wholeNumber(0, 1e6)
    .optional()
    .describe('How many hosts there should be. Without it the pool may be autoscaled, and no host is missing.'),
  gpu: word.optional().describe("The name of every host's GPU, such as MI300X. The default is the exporter's."),
  gpus_per_replica: wholeNumber(1, 1e6)
    .optional()
    .describe('How many GPUs every host should have. The default is the most that each has shown.'),
};

export type PrometheusSettings = z.output<z.ZodObject<typeof prometheusSettings>>;
