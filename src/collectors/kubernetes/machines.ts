/** On EKS and AKS, only the instance type may say what GPUs a node has. To know another type, add a line. */
import { GPU_SIZES } from '../azure/sizes.ts';

interface Machine {
  gpu: string;
  gpus: number;
}

const ONE_GPU = { xlarge: 1, '2xlarge': 1, '4xlarge': 1, '8xlarge': 1, '16xlarge': 1 };
const UP_TO_EIGHT = { ...ONE_GPU, '12xlarge': 4, '24xlarge': 4, '48xlarge': 8 };

const AWS_FAMILIES: [family: string, gpu: string, gpusBySize: Record<string, number>][] = [
  ['p6-b200', 'B200', { '48xlarge': 8 }],
  ['p5en', 'H200 141GB SXM', { '48xlarge': 8 }],
  ['p5e', 'H200 141GB SXM', { '48xlarge': 8 }],
  ['p5', 'H100 80GB SXM', { '4xlarge': 1, '48xlarge': 8 }],
  ['p4de', 'A100 80GB SXM', { '24xlarge': 8 }],
  ['p4d', 'A100 40GB SXM', { '24xlarge': 8 }],
  ['g6e', 'L40S', UP_TO_EIGHT],
  ['g6', 'L4', UP_TO_EIGHT],
  ['g5', 'A10G', UP_TO_EIGHT],
  ['g4dn', 'T4', { ...ONE_GPU, '12xlarge': 4, metal: 8 }],
];

const MACHINES = new Map<string, Machine>([
  ...AWS_FAMILIES.flatMap(([family, gpu, gpusBySize]) =>
    Object.entries(gpusBySize).map(([size, gpus]) => [`${family}.${size}`, { gpu, gpus }] as const),
  ),
  ...[...GPU_SIZES].map(([size, machine]) => [size.toLowerCase(), machine] as const),
]);

export const machineOf = (instanceType: string | null): Machine | undefined =>
  MACHINES.get(instanceType?.toLowerCase() ?? '');
