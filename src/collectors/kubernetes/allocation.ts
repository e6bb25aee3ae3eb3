/** Works out how many of each node's GPUs pods hold. No failure in this costs the nodes' history. */
import type { Http } from '../../http/http.ts';
import { formatDuration, MINUTE_MS } from '../../model/duration.ts';
import type { ErrorKind } from '../../model/errors.ts';
import { isFailedRequest } from '../answers.ts';
import { cardsHeld } from '../device-counts.ts';
import type { Gpus } from './gpus.ts';
import { isKnownGpuResource, type Node } from './node.ts';
import { type Holdings, listHoldings } from './pods.ts';
import { listClaimedDevices } from './resource-claims.ts';
import { mayUseDra } from './supply.ts';

/** A list that is too long twice in a row is left alone for this long, as asking for it is hard on the API server. */
const PAUSE_MS = 15 * MINUTE_MS;
const TRIES_BEFORE_PAUSE = 2;
const TOO_LONG = new Set<ErrorKind>(['too_large', 'timeout']);

const THEN_PAUSED = `If that goes on, they are asked for only every ${formatDuration(PAUSE_MS)}.`;
/** The API's own words are never passed on, as an answer about pods may quote one. */
const ADVICE: Partial<Record<ErrorKind, string>> = {
  auth: 'The account may not list them. deploy/kubernetes-rbac.yaml gives that right, and says what it exposes.',
  too_large: `There are more than one poll may read. ${THEN_PAUSED}`,
  timeout: `They took too long, so raise interval or stale_after. ${THEN_PAUSED}`,
};

/** Each list is null if it could not be read whole, or was not needed. */
export interface Allocations {
  holdings: Map<string, Holdings> | null;
  claimedDevices: Set<string> | null;
  warnings?: string[];
}

/** It outlives polls, in order to remember a list that is too long. */
export class AllocationReader {
  #tooLongCount = 0;
  #pausedUntilMs = 0;

  async read(http: Http, nodes: Node[]): Promise<Allocations> {
    const found: Allocations = { holdings: null, claimedDevices: null };
    if (nodes.length === 0 || performance.now() < this.#pausedUntilMs) return found;
    try {
      const holdings = await listHoldings(http);
      found.holdings = holdings;
      this.#tooLongCount = 0;
      const needsClaims = nodes.some((node) => mayUseDra(node) && holdings.get(node.name)?.hasClaims);
      if (needsClaims) found.claimedDevices = await listClaimedDevices(http);
      return found;
    } catch (error) {
      if (!isFailedRequest(error)) throw error;
      if (!found.holdings && TOO_LONG.has(error.kind)) this.#noteTooLong();
      const what = found.holdings ? 'ResourceClaims' : 'pods';
      const advice = ADVICE[error.kind] ?? `The error was of the kind ${error.kind}.`;
      return { ...found, warnings: [`gpus_allocated is unknown while ${what} cannot be listed. ${advice}`] };
    }
  }

  #noteTooLong(): void {
    this.#tooLongCount++;
    if (this.#tooLongCount >= TRIES_BEFORE_PAUSE) this.#pausedUntilMs = performance.now() + PAUSE_MS;
  }
}

/** Returns how many of a node's whole cards are held, or null if that cannot be told. */
export function allocatedGpus(node: Node, gpus: Gpus, gpuCount: number | null, found: Allocations): number | null {
  if (!found.holdings) return null;
  const holdings = found.holdings.get(node.name);
  if (!holdings) return 0;
  const byPlugins = heldThroughPlugins(node, gpus, gpuCount, holdings);
  const byDra = holdings.hasClaims && mayUseDra(node) ? heldThroughDra(gpus, found.claimedDevices) : 0;
  return byPlugins === null || byDra === null ? null : byPlugins + byDra;
}

function heldThroughPlugins(
  node: Node,
  { groups }: Gpus,
  gpuCount: number | null,
  { devices }: Holdings,
): number | null {
  for (const [name, held] of devices) {
    const isOffered = groups.some(({ resource }) => resource === name);
    // HAMi's pods also ask for memory and cores, under names that no node offers.
    const isOfGpus = isKnownGpuResource(name) || node.hasOtherGpuResource;
    if (isOffered ? Number.isNaN(held) : isOfGpus) return null;
  }
  const offered = groups.flatMap(({ resource, unit, kind, capacity }) =>
    resource === null ? [] : { unit, isWhole: kind === 'gpus', count: capacity, held: devices.get(resource) ?? 0 },
  );
  return cardsHeld(offered, gpuCount);
}

function heldThroughDra({ dra }: Gpus, claimedDevices: Set<string> | null): number | null {
  if (dra.outcome !== 'read' || !claimedDevices) return null;
  const held = [...dra.gpuOfDevice].filter(([device]) => claimedDevices.has(device));
  return new Set(held.map(([, gpu]) => gpu)).size;
}
