/** Works out which physical GPUs a node has and should have, from its labels, its devices and its past. */

import { sum } from 'd3-array';
import { countByUnit, type DeviceCounts, fallsFrom, mostOf, WHOLE_GPUS } from '../device-counts.ts';
import { type DeviceGroup, DRA_GPUS, deviceGroups, gpusBehind, PASSTHROUGH } from './devices.ts';
import { countFound, countSold, labelledName } from './labels.ts';
import { bestCount, type GpuCount, type GpuMemory, gpuCount, largest } from './memory.ts';
import type { Node } from './node.ts';
import type { Dra } from './resource-slices.ts';

export interface Gpus {
  memory: GpuMemory;
  /** The whole GPUs that the node should have, by its own evidence and not by the settings. */
  count: number | null;
  /** The devices that it offers, or has just stopped offering. */
  groups: DeviceGroup[];
  dra: Dra;
}

const isLive = ({ allocatable }: DeviceGroup) => allocatable > 0;
const isSliced = ({ kind }: DeviceGroup) => kind === 'slices';

/** Returns what the devices say of the number of physical GPUs. */
function countFromDevices(groups: DeviceGroup[]): GpuCount | null {
  const hasSlices = groups.some(isSliced);
  // Slices of several profiles, or beside whole GPUs, give no fair estimate.
  if (groups.some(({ perGpu }) => perGpu === null) || (hasSlices && groups.length > 1)) return null;
  // A device plugin and a DRA driver may both offer the same GPUs.
  const byPlugins = gpusBehind(groups.filter(({ unit }) => unit !== DRA_GPUS));
  const byDra = gpusBehind(groups.filter(({ unit }) => unit === DRA_GPUS));
  const gpus = Math.ceil(Math.max(byPlugins, byDra));
  if (hasSlices) return gpuCount(gpus, 'slices');
  return gpuCount(gpus, groups.some(({ kind }) => kind === 'shares') ? 'shares' : 'capacity');
}

/** Without labels, shares look like whole GPUs. A count is dropped when it turns out to have been one of shares. */
function unlessOfShares(remembered: GpuCount | null, groups: DeviceGroup[]): GpuCount | null {
  if (remembered?.basis !== 'capacity') return remembered;
  const wasOfShares = groups.some(({ kind, capacity }) => kind !== 'gpus' && capacity <= remembered.gpus);
  return wasOfShares ? null : remembered;
}

/** A label counts only one of a node's models, so its whole GPUs may be more than the label says. */
function wholeGpusIn(devices: DeviceCounts): number {
  const byPlugin = devices.size === 1 ? devices.get(WHOLE_GPUS) : 0;
  const passedThrough = sum([...devices].filter(([unit]) => unit.startsWith(PASSTHROUGH)).map(([, gpus]) => gpus));
  return Math.max(byPlugin ?? 0, passedThrough, devices.get(DRA_GPUS) ?? 0);
}

/** Returns the devices that the node should have from now on. */
function devicesToRemember(past: DeviceCounts, live: DeviceGroup[], offersAll: boolean): DeviceCounts {
  const devices = countByUnit(live);
  // One way of offering the GPUs can end with no loss, if the others offer all of them.
  const stillExpected = offersAll ? new Map([...past].filter(([unit]) => devices.has(unit))) : past;
  return mostOf(stillExpected, devices);
}

/**
 * When GPUs move to a resource of another name, the old one keeps its capacity for five minutes, with none allocatable.
 * It is left out, unless the node should still have it, or its GPUs cannot have gone into the slices that are offered.
 */
function withoutLeftovers(listed: DeviceGroup[], mostDevices: DeviceCounts, offersAll: boolean): DeviceGroup[] {
  const live = listed.filter(isLive);
  const hasTooFewSlices = !offersAll && live.some(isSliced) && live.every(({ perGpu }) => perGpu !== null);
  if (live.length === 0 || hasTooFewSlices) return listed;
  return listed.filter((group) => isLive(group) || mostDevices.has(group.unit));
}

export function readGpus(node: Node, dra: Dra, past: GpuMemory, gpusPerReplica: number | undefined): Gpus {
  const found = countFound(node);
  const labelled = bestCount(gpuCount(found, 'label'), gpuCount(countSold(node), 'label'));
  const known = bestCount(labelled, past.mostGpus);
  const listed = deviceGroups(node, dra, {
    labelledGpus: known?.basis === 'label' ? known.gpus : null,
    gpus: largest(known?.gpus, gpusPerReplica),
    mostDevices: past.mostDevices,
  });

  const live = listed.filter(isLive);
  const wanted = gpusPerReplica ?? largest(known?.gpus, wholeGpusIn(past.mostDevices));
  const offersAll = wanted !== null && gpusBehind(live) >= wanted;
  const mostDevices = devicesToRemember(past.mostDevices, live, offersAll);
  const groups = withoutLeftovers(listed, mostDevices, offersAll);

  const hasLabelFallen = found !== null && found < (known?.gpus ?? 0);
  const haveDevicesFallen =
    fallsFrom(mostDevices, countByUnit(live)).length > 0 || countFromDevices(live)?.gpus === found;

  const memory: GpuMemory = {
    gpuName: labelledName(node) ?? past.gpuName ?? (dra.outcome === 'read' ? dra.gpuName : null),
    mostGpus: bestCount(labelled, countFromDevices(groups), unlessOfShares(past.mostGpus, live)),
    mostDevices,
    laggingLabel: hasLabelFallen && (haveDevicesFallen || past.laggingLabel === found) ? found : null,
    hadGpuResource: node.resources.length > 0 || past.hadGpuResource,
  };
  return { memory, count: largest(memory.mostGpus?.gpus, wholeGpusIn(mostDevices)), groups, dra };
}
