/** On EKS and AKS, only the instance type may say what GPUs a node has. The clouds' own collectors know those types. */

import { GPU_TYPES } from '../aws/instance-types.ts';
import { GPU_SIZES } from '../azure/sizes.ts';

interface Machine {
  gpu: string;
  gpus: number;
}

/** A type wins over most labels, so a family that is added here may change the GPU and the count of recorded nodes. */
const AWS_FAMILIES = ['p6-b200', 'p5en', 'p5e', 'p5', 'p4de', 'p4d', 'g6e', 'g6', 'g5', 'g4dn'];

const MACHINES = new Map<string, Machine>();
for (const [type, machine] of GPU_TYPES) {
  if (AWS_FAMILIES.some((family) => type.startsWith(`${family}.`))) MACHINES.set(type, machine);
}
for (const [size, machine] of GPU_SIZES) MACHINES.set(size.toLowerCase(), machine);

export const machineOf = (instanceType: string | null): Machine | undefined =>
  MACHINES.get(instanceType?.toLowerCase() ?? '');
