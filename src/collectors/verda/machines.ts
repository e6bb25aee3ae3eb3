import type { Http } from '../../http/http.ts';
import type { Market } from '../../model/offer.ts';
import { count, type Fields, fields, identifier, positive } from '../../model/values.ts';
import type { Machine, MachineApi } from '../instances.ts';
import { gpuCountOf, machinesIn, readMachinePages } from '../machine-lists.ts';
import { statedGpuOf } from './translate.ts';

const PATH = '/v1/instances';

export const MACHINES: MachineApi = {
  provider: 'verda',
  statuses: {
    up: ['running'],
    starting: ['new', 'ordered', 'validating', 'provisioning', 'pending'],
    // A spot machine that Verda took back is discontinued, but so is one that its owner deleted.
    stopped: ['offline', 'deleting', 'discontinued', 'no_capacity'],
    down: ['error'],
  },
  billedWhileStopped: ['offline'],
  list: async (http) => ({ machines: (await readInstances(http)).map(translateInstance) }),
};

/** This list is not known to have pages. More are asked for only if a header says that there are more machines. */
const readInstances = (http: Http) =>
  readMachinePages(PATH, async ({ number }) => {
    const { json, headers } = await http.request(PATH, { query: { page: number > 1 ? number : undefined } });
    return { machines: machinesIn(json, PATH), total: count(headers.get('x-total-count')) };
  });

function translateInstance(instance: Fields): Machine {
  const gpu = fields(instance.gpu);
  const gpuCount = gpuCountOf(gpu.number_of_gpus);
  const type = identifier(instance.instance_type);
  // A description reads "8x H100 SXM5 80GB", and that machine's type is "8H100.80S.176V".
  const gpuName = identifier(gpu.description)?.replace(/^\d+x /, '') ?? /^\d+([^.]+)\./.exec(type ?? '')?.[1];
  return {
    id: identifier(instance.id),
    hostname: identifier(instance.hostname),
    region: identifier(instance.location),
    type,
    gpu: gpuName ? statedGpuOf(gpuName, instance, gpuCount) : null,
    gpuCount,
    market: marketOf(instance),
    pricePerHour: positive(instance.price_per_hour),
    currency: identifier(instance.currency)?.toUpperCase(),
    status: identifier(instance.status),
  };
}

function marketOf({ is_spot, contract }: Fields): Market {
  if (is_spot === true || contract === 'SPOT') return 'spot';
  return contract === 'LONG_TERM' ? 'reserved' : 'on_demand';
}
