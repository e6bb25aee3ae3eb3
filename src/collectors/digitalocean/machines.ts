import type { Http } from '../../http/http.ts';
import { count, type Fields, fields, identifier, positive } from '../../model/values.ts';
import type { Machine, MachineApi } from '../instances.ts';
import { gpuCountOf, machinesIn, readMachinePages } from '../machine-lists.ts';
import { marketOf, statedGpuOf } from './translate.ts';

const PATH = '/v2/droplets';
const PAGE_SIZE = 200;

export const MACHINES: MachineApi = {
  provider: 'digitalocean',
  statuses: { up: ['active'], starting: ['new'], stopped: ['off', 'archive'] },
  billedWhileStopped: ['off'],
  hasListPrices: true,
  list: async (http) => ({ machines: (await readDroplets(http)).map(translateDroplet) }),
};

const readDroplets = (http: Http) =>
  readMachinePages(PATH, async ({ number }) => {
    // Without `type`, the list leaves out every GPU Droplet.
    const answer = await http.getJson(PATH, { query: { type: 'gpus', per_page: PAGE_SIZE, page: number } });
    const { meta, links } = fields(answer);
    return {
      machines: machinesIn(answer, PATH, 'droplets'),
      total: count(fields(meta).total),
      hasMore: Boolean(fields(fields(links).pages).next),
    };
  });

function translateDroplet(droplet: Fields): Machine {
  const size = fields(droplet.size);
  const type = identifier(size.slug) ?? identifier(droplet.size_slug);
  const info = fields(droplet.gpu_info ?? size.gpu_info);
  const gpu = identifier(info.model);
  const hasNoGpus = !gpu && type !== null && !type.startsWith('gpu-');
  const gpuCount = hasNoGpus ? 0 : gpuCountOf(info.count);
  return {
    id: identifier(droplet.id),
    hostname: identifier(droplet.name),
    region: identifier(fields(droplet.region).slug),
    type,
    gpu: gpu ? statedGpuOf(gpu, info, gpuCount) : null,
    gpuCount,
    market: marketOf(type ?? ''),
    pricePerHour: positive(size.price_hourly),
    status: identifier(droplet.status),
  };
}
