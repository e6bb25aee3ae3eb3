import { count, type Fields, fields, identifier, positive } from '../../model/values.ts';
import type { Machine, MachineApi } from '../instances.ts';
import { gpuCountOf, machinesIn } from '../machine-lists.ts';
import { statedGpuOf } from './translate.ts';

const PATH = '/v1/instances';

export const MACHINES: MachineApi = {
  provider: 'shadeform',
  statuses: {
    up: ['active'],
    starting: ['creating', 'pending_provider', 'pending'],
    stopped: ['deleting', 'deleted'],
    down: ['error'],
  },
  list: async (http) => ({ machines: machinesIn(await http.getJson(PATH), PATH, 'instances').map(translateInstance) }),
};

function translateInstance(instance: Fields): Machine {
  const configuration = fields(instance.configuration);
  const gpu = identifier(configuration.gpu_type);
  const type = identifier(instance.shade_instance_type);
  const isSpot = instance.rental_type === 'spot';
  // Cents are whole, so a fraction would mean that the unit has changed.
  const cents = count(instance.hourly_price) ?? 0;
  return {
    id: identifier(instance.id),
    cloud: identifier(instance.cloud),
    cloudId: identifier(instance.cloud_assigned_id),
    hostname: identifier(instance.name),
    region: identifier(instance.region),
    type,
    gpu: gpu ? statedGpuOf(gpu, [type, identifier(instance.cloud_instance_type)], configuration) : null,
    gpuCount: gpuCountOf(configuration.num_gpus),
    market: isSpot ? 'spot' : 'on_demand',
    // It is not confirmed that a spot machine shows its own price, and not the one on demand.
    pricePerHour: isSpot ? null : positive(cents / 100),
    status: identifier(instance.status),
  };
}
