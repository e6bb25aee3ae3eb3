import type { Http } from '../../http/http.ts';
import { count, type Fields, fields, identifier, positive } from '../../model/values.ts';
import type { Machine, MachineApi } from '../instances.ts';
import { gpuCountOf, machinesIn, readMachinePages } from '../machine-lists.ts';
import { CPU_ONLY, marketOf } from './translate.ts';

const PATH = '/api/v1/pods';
const PAGE_SIZE = 100;

export const MACHINES: MachineApi = {
  provider: 'prime',
  statuses: {
    up: ['ACTIVE'],
    starting: ['PENDING', 'PROVISIONING'],
    stopped: ['STOPPED', 'DELETING', 'TERMINATED'],
    down: ['ERROR'],
  },
  list: async (http) => ({ machines: (await readPods(http)).map(translatePod) }),
};

const readPods = (http: Http) =>
  readMachinePages(PATH, async ({ offset }) => {
    const answer = await http.getJson(PATH, { query: { offset, limit: PAGE_SIZE } });
    const machines = machinesIn(answer, PATH, 'data');
    const total = count(fields(answer).total_count);
    return { machines, total, hasMore: total === null && machines.length >= PAGE_SIZE };
  });

function translatePod(pod: Fields): Machine {
  const gpu = identifier(pod.gpuName);
  return {
    id: identifier(pod.id),
    cloud: identifier(pod.providerType),
    hostname: identifier(pod.name),
    region: identifier(pod.dataCenterId),
    type: null,
    gpu: gpu ? { name: gpu, form_factor: identifier(pod.socket) } : null,
    // A pod without GPUs has a count of 1.
    gpuCount: gpu === CPU_ONLY ? 0 : gpuCountOf(pod.gpuCount),
    market: marketOf(pod.isSpot === true, identifier(pod.security)?.toLowerCase()),
    pricePerHour: positive(pod.priceHr),
    status: identifier(pod.status),
    objection: objectionTo(identifier(pod.installationStatus)?.toUpperCase()),
  };
}

/** A pod is active while its image is still being installed. */
function objectionTo(installation: string | undefined): Machine['objection'] {
  if (!installation || installation === 'FINISHED') return undefined;
  const hasFailed = installation === 'FAILED' || installation === 'ERROR';
  return hasFailed ? { verdict: 'down', reason: 'installation failed' } : { verdict: 'starting', reason: 'installing' };
}
