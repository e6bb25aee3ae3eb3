/** Lists an account's GPU instances in all the chosen regions, with the results of AWS's checks on them. */
import type { Http } from '../../http/http.ts';
import { StatusError } from '../../http/status-error.ts';
import type { PollError } from '../../model/errors.ts';
import type { Market } from '../../model/offer.ts';
import { type Fields, fields, identifier, listOfFields } from '../../model/values.ts';
import { isFailedRequest, requireSome } from '../answers.ts';
import type { Listing, Machine, MachineApi } from '../instances.ts';
import { type Ec2, listItems } from './ec2.ts';
import { GPU_TYPES, hasGpus, TYPE_FILTER } from './instance-types.ts';
import type { Keyring } from './keys.ts';
import { MachinePrices, type PricedAs } from './machine-prices.ts';

const PREEMPTIONS = ['Server.SpotInstanceTermination', 'Server.SpotInstanceShutdown'];

/** AWS's checks, each with our words for it. The last may also fail through the guest's own fault. */
const CHECKS = { systemStatus: 'system', attachedEbsStatus: 'storage', instanceStatus: 'instance' };

export function machineApi(regions: string[], keyring: Keyring): MachineApi {
  const prices = new MachinePrices();
  return {
    provider: 'aws',
    statuses: {
      up: ['running'],
      starting: ['pending'],
      stopped: ['stopping', 'stopped', 'shutting-down', 'terminated'],
      // No state says down. The checks do.
      down: [],
    },
    hasListPrices: true,
    scope: { regions },
    list: (http) => listRegions(regions, (region) => listRegion(http, { region, keyring }, prices)),
  };
}

/** A region that cannot be read must not hide the machines of the others. */
async function listRegions(regions: string[], list: (region: string) => Promise<Listing>): Promise<Listing> {
  const errors = new Map<string, PollError>();
  const listings = await Promise.all(
    regions.map((region) =>
      list(region).catch((error: unknown) => {
        if (!isFailedRequest(error)) throw error;
        errors.set(region, error);
        return { machines: [], warnings: [] };
      }),
    ),
  );
  const [firstRegion = ''] = regions;
  if (errors.size === regions.length) throw errors.get(firstRegion);
  return {
    machines: listings.flatMap(({ machines }) => machines),
    warnings: listings.flatMap(({ warnings = [] }) => warnings),
    unreadRegions: regions.flatMap((region) => {
      const error = errors.get(region);
      return error ? { region, reason: `${error.message} If you rent none there, leave it out of regions.` } : [];
    }),
  };
}

async function listRegion(http: Http, ec2: Ec2, prices: MachinePrices): Promise<Listing> {
  const instances = await readInstances(http, ec2);
  const isAnyRunning = instances.some((instance) => stateOf(instance) === 'running');
  const checks = isAnyRunning ? await readChecks(http, ec2) : new Map<unknown, Fields>();
  const billed = instances.filter((instance) => ['running', 'pending'].includes(stateOf(instance) ?? ''));
  const { priceOf, warnings } = await prices.lookUp(
    http,
    ec2,
    billed.flatMap((each) => pricedAs(each, ec2.region) ?? []),
  );

  const machines = instances.map((instance) => {
    const terms = pricedAs(instance, ec2.region);
    return translateInstance(instance, ec2.region, checks?.get(instance.instanceId), terms && priceOf(terms));
  });
  const denial =
    "Uptime is an upper bound, as the credentials lack ec2:DescribeInstanceStatus, which reads AWS's checks.";
  return { machines, warnings: checks ? warnings : [...warnings, denial] };
}

/** This filter leaves nothing out. It makes the requests of two regions differ, which a saved test case needs. */
const inRegion = ({ region }: Ec2) => ({ 'availability-zone': [`${region}*`] });

async function readInstances(http: Http, ec2: Ec2): Promise<Fields[]> {
  const filters = { ...inRegion(ec2), 'instance-type': TYPE_FILTER };
  const instances: Fields[] = [];
  for await (const { instancesSet } of listItems(http, ec2, {
    action: 'DescribeInstances',
    list: 'reservationSet',
    filters,
  })) {
    const own = listOfFields(fields(instancesSet).item);
    for (const instance of requireSome(own, 'DescribeInstances lists a reservation with no instance'))
      instances.push(instance);
  }
  return instances;
}

/** Returns the checks of the running instances by their ids, or null if the credentials may not read them. */
async function readChecks(http: Http, ec2: Ec2): Promise<Map<unknown, Fields> | null> {
  const request = { action: 'DescribeInstanceStatus', list: 'instanceStatusSet', filters: inRegion(ec2) };
  const checks = new Map<unknown, Fields>();
  try {
    for await (const item of listItems(http, ec2, request)) checks.set(item.instanceId, item);
    return checks;
  } catch (error) {
    if (error instanceof StatusError && error.status === 403) return null;
    // Going on without the checks for one poll would end an outage that still lasts.
    throw error;
  }
}

const stateOf = (instance: Fields) => identifier(fields(instance.instanceState).name);
const zoneOf = (instance: Fields) => identifier(fields(instance.placement).availabilityZone);

function marketOf({ instanceLifecycle }: Fields): Market {
  if (!instanceLifecycle) return 'on_demand';
  return instanceLifecycle === 'spot' ? 'spot' : 'reserved';
}

/** Returns null unless the lists have the machine's price. They are of plain Linux on shared hardware, paid by the hour. */
function pricedAs(instance: Fields, region: string): PricedAs | null {
  const type = identifier(instance.instanceType);
  const zone = zoneOf(instance);
  const market = marketOf(instance);
  const isPlainLinux = !instance.platform && (instance.platformDetails ?? 'Linux/UNIX') === 'Linux/UNIX';
  const isShared = (fields(instance.placement).tenancy ?? 'default') === 'default';
  // A Local Zone, such as us-west-2-lax-1a, has prices of its own.
  const isInRegionItself = zone?.slice(0, -1) === region;
  if (!type || !zone || market === 'reserved' || !isPlainLinux || !isShared || !isInRegionItself) return null;
  return { type, zone, isSpot: market === 'spot' };
}

function translateInstance(
  instance: Fields,
  region: string,
  checks: Fields | undefined,
  pricePerHour: Machine['pricePerHour'],
): Machine {
  const type = identifier(instance.instanceType);
  const hardware = GPU_TYPES.get(type ?? '');
  const status = stateOf(instance);
  const hasStopped = status !== 'running' && status !== 'pending';
  const stopReason = hasStopped ? identifier(fields(instance.stateReason).code) : null;
  return {
    id: identifier(instance.instanceId),
    // The name that AWS gives a machine spells its private address.
    hostname: identifier(listOfFields(fields(instance.tagSet).item).find(({ key }) => key === 'Name')?.value),
    region,
    type,
    gpu: hardware ? { name: hardware.gpu } : null,
    gpuCount: type && !hasGpus(type) ? 0 : (hardware?.gpus ?? null),
    market: marketOf(instance),
    pricePerHour,
    status,
    objection: checks && objectionIn(checks),
    isPreempted: PREEMPTIONS.includes(stopReason ?? ''),
    isUnchecked: status === 'running' && !checks,
    details: { zone: zoneOf(instance), stop_reason: stopReason },
  };
}

function objectionIn(checks: Fields): Machine['objection'] {
  const results = Object.entries(CHECKS).map(([field, name]) => ({ name, result: fields(checks[field]).status }));
  const failed = results.find(({ result }) => result === 'impaired');
  if (failed) return { verdict: 'down', reason: `${failed.name} check failed` };
  if (results.some(({ result }) => result === 'initializing')) return { verdict: 'starting', reason: 'initializing' };
  const isUnclear = results.some(
    ({ result }) => result !== undefined && result !== 'ok' && result !== 'not-applicable',
  );
  return isUnclear ? { verdict: 'unknown', reason: "AWS's checks have no result" } : undefined;
}
