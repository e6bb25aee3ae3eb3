import type { Http } from '../../http/http.ts';
import { type Fields, fields, identifier, positive } from '../../model/values.ts';
import type { Machine, MachineApi } from '../instances.ts';
import { gpuCountOf, machinesIn, readMachinePages } from '../machine-lists.ts';

const PATH = '/v2/pods';

export const MACHINES: MachineApi = {
  provider: 'runpod',
  statuses: {
    up: ['RUNNING'],
    starting: ['PROVISIONING', 'STARTING'],
    stopped: ['EXITED', 'TERMINATED'],
    down: ['ERROR'],
  },
  list: async (http) => ({ machines: (await readPods(http)).map(translatePod) }),
};

const readPods = (http: Http) =>
  readMachinePages(PATH, async ({ cursor }) => {
    const answer = await http.getJson(PATH, { query: { includeClusterPods: 'true', cursor } });
    const { hasNextPage, nextCursor } = fields(fields(answer).pagination);
    // A next page with no cursor must fail the poll, as any cursor does that is not text.
    return { machines: machinesIn(answer, PATH, 'pods'), cursor: hasNextPage !== false && (nextCursor || hasNextPage) };
  });

function translatePod(pod: Fields): Machine {
  const gpu = fields(pod.gpu);
  const gpuName = identifier(gpu.id);
  return {
    id: identifier(pod.id),
    hostname: identifier(pod.name),
    region: identifier(pod.dataCenterId),
    type: gpuName,
    gpu: gpuName ? { name: gpuName } : null,
    // The reference gives the count a default of 1, and a pod without GPUs no `gpu`.
    gpuCount: pod.gpu ? gpuCountOf(gpu.count ?? 1) : 0,
    market: pod.cloud === 'COMMUNITY' ? 'community' : 'on_demand',
    pricePerHour: positive(pod.cost),
    status: identifier(pod.status),
  };
}
