/** Finds what a node lacks of the GPUs that it should offer. */

import { sum } from 'd3-array';
import { countByUnit, type Fall, fallsFrom, WHOLE_GPUS } from '../device-counts.ts';
import { type DeviceGroup, DRA_GPUS, gpusBehind, isForVms } from './devices.ts';
import type { Gpus } from './gpus.ts';
import { countFound } from './labels.ts';
import type { Node } from './node.ts';

const missing = (present: number, wanted: number, what = '') =>
  `GPUs are missing: ${present} of ${wanted}${what} are present`;

function unhealthyDevices(groups: DeviceGroup[]): string | null {
  const capacity = sum(groups, (group) => group.capacity);
  const allocatable = sum(groups, (group) => group.allocatable);
  const what = groups.some(({ kind }) => kind !== 'gpus') ? ' shares or slices' : '';
  return allocatable < capacity ? `GPUs are unhealthy: ${allocatable} of ${capacity}${what} are allocatable` : null;
}

/** Returns how many GPUs the node can have at most, or null if that cannot be told. */
function gpusPresent(node: Node, groups: DeviceGroup[]): number | null {
  // A GPU may have fewer slices than would fit, so slices never say how many GPUs there are.
  if (groups.some(({ kind }) => kind === 'slices')) return countFound(node);
  return Math.ceil(sum(groups, ({ capacity, perGpu }) => capacity / (perGpu ?? 1)));
}

function fewerGpus(node: Node, { groups }: Gpus, wanted: number | null): string | null {
  const present = gpusPresent(node, groups);
  return present && wanted && present < wanted ? missing(present, wanted) : null;
}

/** A labeller asks the driver every minute, so it may miss a GPU that the device plugin still offers. */
function fewerLabelled(node: Node, { groups, memory }: Gpus, gpusPerReplica: number | undefined): string | null {
  const found = countFound(node);
  const most = memory.mostGpus?.gpus;
  // A labeller does not see the GPUs that VMs have, and DRA can give any GPU to a VM.
  if (!found || !most || groups.some(({ unit }) => unit === DRA_GPUS || isForVms(unit))) return null;
  if (found === memory.laggingLabel) return null;
  // Where there are several models, the label may turn to a model of which there are fewer.
  if (gpusBehind(groups) > most) return null;
  const wanted = Math.min(most, gpusPerReplica ?? most);
  return found < wanted ? missing(found, wanted) : null;
}

function fewerDevices({ groups, memory, count }: Gpus, gpusPerReplica: number | undefined): string | null {
  // The setting accepts that GPUs were taken out on purpose, if the devices have fallen in proportion.
  const isAccepted = (fall: Fall) =>
    gpusPerReplica !== undefined && count !== null && fall.count * count === fall.most * gpusPerReplica;
  const fall = fallsFrom(memory.mostDevices, countByUnit(groups)).find((each) => !isAccepted(each));
  if (!fall) return null;
  return missing(fall.count, fall.most, wordsForUnit(fall.unit));
}

function wordsForUnit(unit: string): string {
  if (unit === WHOLE_GPUS || unit === DRA_GPUS) return '';
  if (unit.startsWith('shares')) return ' shares';
  return isForVms(unit) ? ' devices for VMs' : ' slices';
}

/** Judges a node that offers some devices. After a restart, a plugin calls all that it still finds healthy. */
export function shortageOf(node: Node, gpus: Gpus, gpusPerReplica: number | undefined): string | null {
  return (
    unhealthyDevices(gpus.groups) ??
    fewerGpus(node, gpus, gpusPerReplica ?? gpus.count) ??
    fewerLabelled(node, gpus, gpusPerReplica) ??
    fewerDevices(gpus, gpusPerReplica)
  );
}
