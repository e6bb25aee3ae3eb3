import type { Http } from '../../http/http.ts';
import { type Fields, fields, identifier, positive } from '../../model/values.ts';
import type { Machine, MachineApi } from '../instances.ts';
import { gpuCountOf, machinesIn, readMachinePages } from '../machine-lists.ts';
import { readType } from './translate.ts';

const PATH = '/api/v1/instances';

export const MACHINES: MachineApi = {
  provider: 'lambda',
  statuses: { up: ['active'], starting: ['booting'], stopped: ['terminating', 'terminated'], down: ['unhealthy'] },
  hasListPrices: true,
  list: async (http) => ({ machines: (await readInstances(http)).map(translateInstance) }),
};

/** This list is not known to have pages. If it ever does, they are likely to work as those of Lambda's other lists. */
const readInstances = (http: Http) =>
  readMachinePages(PATH, async ({ cursor }) => {
    const answer = await http.getJson(PATH, { query: { page_token: cursor } });
    return { machines: machinesIn(answer, PATH, 'data'), cursor: fields(answer).page_token };
  });

function translateInstance(instance: Fields): Machine {
  const type = fields(instance.instance_type);
  const { gpu, gpuCount, cents } = readType(type);
  const status = identifier(instance.status);
  const isReserved = instance.is_reserved === true;
  return {
    id: identifier(instance.id),
    hostname: identifier(instance.hostname) ?? identifier(instance.name),
    region: identifier(fields(instance.region).name),
    type: identifier(type.name),
    gpu: gpu ? { name: gpu } : null,
    gpuCount: gpuCountOf(gpuCount),
    market: isReserved ? 'reserved' : 'on_demand',
    // A reserved machine shows the price on demand, which is not the one that was agreed.
    pricePerHour: isReserved ? null : positive((cents ?? 0) / 100),
    status,
    isPreempted: status?.toLowerCase() === 'preempted',
  };
}
