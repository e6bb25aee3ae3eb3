/** At Hyperstack a GET below a machine's address can stop or restart it. So no path here is ever built from an answer. */
import { explanationIn } from '../../http/explanation.ts';
import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import { count, type Fields, fields, identifier, positive } from '../../model/values.ts';
import { getList, requireSome } from '../answers.ts';
import { LOOKUP_FAILED, type Machine, type MachineApi } from '../instances.ts';
import { gpuCountOf, lookUpPrices, machinesIn, readMachinePages } from '../machine-lists.ts';
import { PRICEBOOK, priceRowOf, SPOT_SUFFIX } from './translate.ts';

const PATH = '/v1/core/virtual-machines';
const PAGE_SIZE = 50;

export const MACHINES: MachineApi = {
  provider: 'hyperstack',
  statuses: {
    up: ['ACTIVE'],
    starting: ['CREATING', 'BUILD', 'STARTING', 'RESTORING', 'REBOOTING', 'HARD_REBOOT'],
    stopped: ['STOPPING', 'SHUTOFF', 'HIBERNATING', 'HIBERNATED', 'DELETING', 'DELETED'],
    down: ['ERROR'],
  },
  billedWhileStopped: ['shutoff'],
  hasListPrices: true,
  async list(http) {
    const instances = await readInstances(http);
    if (instances.length === 0) return { machines: [] };
    const { prices, warnings } = await lookUpPrices(readPricebook(http));
    return { machines: instances.map((instance) => translateInstance(instance, prices)), warnings };
  },
};

const readInstances = (http: Http) =>
  readMachinePages(PATH, async ({ number }) => {
    const answer = await http.getJson(PATH, { query: { page: number, pageSize: PAGE_SIZE } });
    const page = fields(answer);
    if (page.status === false) {
      throw new PollError('bad_response', `${PATH} reports an error${explanationIn({ message: page.message })}.`);
    }
    const machines = machinesIn(answer, PATH, 'instances');
    // `count` may be that of the list or only that of the page, so a full page is never taken for the last.
    return { machines, total: count(page.count), hasMore: machines.length >= (count(page.page_size) || PAGE_SIZE) };
  });

async function readPricebook(http: Http): Promise<Fields[]> {
  return requireSome((await getList(http, PRICEBOOK)).map(fields), `${PRICEBOOK} is empty`);
}

function translateInstance(instance: Fields, pricebook: Fields[] | undefined): Machine {
  const flavor = fields(instance.flavor);
  const gpu = identifier(flavor.gpu);
  const gpuCount = gpuCountOf(flavor.gpu_count);
  const isReserved = Boolean(instance.contract_id);
  const market = SPOT_SUFFIX.test(gpu ?? '') ? 'spot' : 'on_demand';
  return {
    id: identifier(instance.id),
    hostname: identifier(instance.name),
    region: identifier(fields(instance.environment).region),
    type: identifier(flavor.name),
    gpu: gpu ? { name: gpu.replace(SPOT_SUFFIX, '') } : null,
    gpuCount,
    market: isReserved ? 'reserved' : market,
    // The pricebook does not have the price of a contract.
    pricePerHour: gpu && gpuCount && !isReserved ? priceOf(gpu, gpuCount, pricebook) : null,
    status: identifier(instance.status),
  };
}

function priceOf(gpu: string, gpuCount: number, pricebook: Fields[] | undefined): Machine['pricePerHour'] {
  if (!pricebook) return LOOKUP_FAILED;
  return positive((positive(priceRowOf(gpu, pricebook).value) ?? 0) * gpuCount);
}
