/** Simulated machines that are rented by the hour: one on demand, and a spot machine that is preempted every few days. */
import { type Machine, type MachineApi, translateListing } from '../collectors/instances.ts';
import { DAY_MS, HOUR_MS } from '../model/duration.ts';
import { statusReader } from '../model/statuses.ts';
import { chance } from './chance.ts';

const PROVIDER: Omit<MachineApi, 'list'> = { provider: 'toycompute', statuses: { up: ['running'], down: ['failed'] } };
const readStatus = statusReader(undefined, PROVIDER.statuses);

const SPOT_PERIOD_MS = 4 * DAY_MS;
/** A machine that was preempted is still listed for this long. */
const LISTED_AFTER_MS = HOUR_MS;

const COMMON = { region: 'JP-1', type: null, gpu: { name: 'H100 80GB SXM' }, status: 'running' };
const ON_DEMAND: Machine = {
  ...COMMON,
  id: 'dev-box',
  hostname: 'sim-dev',
  gpuCount: 2,
  market: 'on_demand',
  pricePerHour: 5.5,
};

/** Each period has a new spot machine, which does not last until the end of it. */
function spotMachinesAt(timeMs: number): Machine[] {
  const period = Math.floor(timeMs / SPOT_PERIOD_MS);
  const ageMs = timeMs % SPOT_PERIOD_MS;
  const lifeMs = Math.round(58 + 30 * chance(period)) * HOUR_MS;
  if (ageMs >= lifeMs + LISTED_AFTER_MS) return [];
  const id = `sweep-${period}`;
  const pricePerHour = 8 * Number((1.1 + 0.4 * chance(period, 1)).toFixed(2));
  const machine: Machine = { ...COMMON, id, hostname: `sim-${id}`, gpuCount: 8, market: 'spot', pricePerHour };
  return [ageMs < lifeMs ? machine : { ...machine, status: 'preempted', isPreempted: true }];
}

export const accountAt = (source: string, timeMs: number) =>
  translateListing(source, { machines: [ON_DEMAND, ...spotMachinesAt(timeMs)] }, [], PROVIDER, readStatus);
