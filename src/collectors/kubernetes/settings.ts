import type * as z from 'zod';
import { list, section, wholeNumber, word } from '../../settings/fields.ts';
import { clusterSettings } from '../clusters.ts';

export const kubernetesSettings = {
  kubeconfig: word
    .optional()
    .describe("The kubeconfig file. The default is KUBECONFIG, then ~/.kube/config, then the pod's service account."),
  context: word.optional().describe("The kubeconfig's context. The default is the one that is current at start-up."),
  selector: word
    .optional()
    .describe(
      'A label selector for the nodes, such as pool=h100. The default is all GPU nodes. Changing it starts the feed afresh.',
    ),
  replicas_wanted: wholeNumber(0, 1e6)
    .optional()
    .describe('How many GPU nodes there should be. Without it, the pool may be autoscaled, and none is ever missing.'),
  gpu: word.optional().describe("The name of the nodes' GPU, such as H100 80GB SXM. It wins over their labels."),
  gpus_per_replica: wholeNumber(1, 1e6)
    .optional()
    .describe('How many physical GPUs each node should have. It wins over labels and history.'),
  conditions: section({
    down_when_true: list(word).optional().describe('More types that are a fault when they are True.'),
    down_when_false: list(word).optional().describe('More types that are a fault when they are False.'),
    ignore: list(word).optional().describe('The types, reasons and error codes that are no fault.'),
  })
    .optional()
    .describe('Which node conditions are faults. * stands for any text. They win over the built-in ones.'),
  startup_grace: clusterSettings.startup_grace,
};

export type KubernetesSettings = z.output<z.ZodObject<typeof kubernetesSettings>>;
