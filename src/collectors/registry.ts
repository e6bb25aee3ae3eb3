/** Each collector is exported under the `type` that names it in the settings. */
import { mappedProvider } from './custom/mapped-provider.ts';

export { aion } from './aion/index.ts';
export { aws } from './aws/index.ts';
export { azure } from './azure/index.ts';
export { custom } from './custom/index.ts';
export { digitalocean } from './digitalocean/index.ts';
export { ecb } from './ecb/index.ts';
export { gcp } from './gcp/index.ts';
export { gpurentalprices } from './gpurentalprices/index.ts';
export { hyperstack } from './hyperstack/index.ts';
export { kubernetes } from './kubernetes/index.ts';
export { lambda } from './lambda/index.ts';
export { linode } from './linode/index.ts';
export { lium } from './lium/index.ts';
export { openrelay } from './openrelay/index.ts';
export { oracle } from './oracle/index.ts';
export { prime } from './prime/index.ts';
export { prometheus } from './prometheus/index.ts';
export { runpod } from './runpod/index.ts';
export { scaleway } from './scaleway/index.ts';
export { shadeform } from './shadeform/index.ts';
export { slurm } from './slurm/index.ts';
export { verda } from './verda/index.ts';
export { vultr } from './vultr/index.ts';

// Each of these is a mapping, in the file provider.yaml of its folder.
export const cloudrift = mappedProvider('cloudrift');
export const cudo = mappedProvider('cudo');
export const gpuai = mappedProvider('gpuai');
export const hotaisle = mappedProvider('hotaisle');
export const hydrahost = mappedProvider('hydrahost');
export const hyperbolic = mappedProvider('hyperbolic');
export const jarvislabs = mappedProvider('jarvislabs');
export const koyeb = mappedProvider('koyeb');
export const latitude = mappedProvider('latitude');
export const massedcompute = mappedProvider('massedcompute');
export const ovh = mappedProvider('ovh');
export const voltagepark = mappedProvider('voltagepark');
