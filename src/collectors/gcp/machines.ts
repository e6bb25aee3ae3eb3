/**
 * The catalogue prices GPUs, vCPUs, memory and disks apart, and knows nothing of machines. So what each machine type is
 * made of is written down here. To record another, add it to its series, and give the feed a revision.
 */

export type ListMarket = 'list' | 'list_spot';

export interface Machine {
  name: string;
  gpus: number;
  vcpus: number;
  memoryGib: number;
  /** The local SSD that comes with the machine, and is billed with it. */
  ssdGib: number;
  /** The catalogue has an on-demand price for such a machine too, but Google does not sell it so. */
  isSpotOnly?: boolean;
  /** Where it is sold, if that differs from its series. */
  regions?: string[];
}

export interface Series {
  name: string;
  gpu: string;
  /** The names that the catalogue has for the GPU. They differ by region. */
  gpuParts: string[];
  /** The word that starts the names of its vCPUs and memory. It is null where the GPUs' price covers the whole machine. */
  family: string | null;
  /** Where it was sold in August 2026. The catalogue has prices for many more regions. */
  regions: string[];
  machines: Machine[];
}

/** Makes the machines of a series whose other parts grow with its GPUs, from what it has for one GPU. */
const scaled = (counts: number[], nameOf: (gpus: number) => string, one: Omit<Machine, 'name' | 'gpus'>): Machine[] =>
  counts.map((gpus) => ({
    ...one,
    name: nameOf(gpus),
    gpus,
    vcpus: gpus * one.vcpus,
    memoryGib: gpus * one.memoryGib,
    ssdGib: gpus * one.ssdGib,
  }));

const words = (list: string) => list.trim().split(/\s+/);

const G4_REGIONS = words(`asia-east1 asia-northeast1 asia-south1 asia-south2 asia-southeast1 asia-southeast2
  europe-north1 europe-west1 europe-west2 europe-west4 europe-west8 europe-west10 me-central2
  us-central1 us-east1 us-east4 us-east5 us-south1 us-west1 us-west3 us-west4`);

const G2_GPUS_BY_VCPUS = { 4: 1, 8: 1, 12: 1, 16: 1, 24: 2, 32: 1, 48: 4, 96: 8 };

export const SERIES: Series[] = [
  {
    name: 'A4',
    gpu: 'B200',
    gpuParts: ['A4 Nvidia B200 (1 gpu slice)'],
    family: null,
    regions: words(`asia-northeast1 asia-southeast1 europe-north1 europe-west1 europe-west4
      us-central1 us-east1 us-east4 us-south1 us-west2 us-west3`),
    machines: [{ name: 'a4-highgpu-8g', gpus: 8, vcpus: 224, memoryGib: 3968, ssdGib: 12_000, isSpotOnly: true }],
  },
  {
    name: 'A3 Ultra',
    gpu: 'H200 141GB SXM',
    gpuParts: ['H200 141GB GPU'],
    family: 'A3Ultra',
    regions: words(
      'asia-south1 asia-south2 europe-west1 europe-west4 us-central1 us-east4 us-east5 us-south1 us-west1',
    ),
    machines: [{ name: 'a3-ultragpu-8g', gpus: 8, vcpus: 224, memoryGib: 2952, ssdGib: 12_000 }],
  },
  {
    name: 'A3 Mega',
    gpu: 'H100 80GB SXM',
    gpuParts: ['Nvidia H100 80GB Mega GPU', 'Nvidia H100 Mega 80GB GPU', 'Nvidia H100 80GB Plus GPU'],
    family: 'A3Plus',
    regions: words(`asia-east1 asia-northeast1 asia-southeast1 australia-southeast1
      europe-north1 europe-west1 europe-west3 europe-west4 us-central1 us-east4 us-east5 us-west1 us-west4`),
    machines: [{ name: 'a3-megagpu-8g', gpus: 8, vcpus: 208, memoryGib: 1872, ssdGib: 6000 }],
  },
  {
    name: 'A3 High',
    gpu: 'H100 80GB SXM',
    gpuParts: ['Nvidia H100 80GB GPU'],
    family: 'A3',
    regions: words(`asia-east1 asia-northeast1 asia-northeast3 asia-south1 asia-south2 asia-southeast1
      australia-southeast1 australia-southeast2 europe-north1 europe-west1 europe-west3 europe-west4 europe-west9
      us-central1 us-east4 us-east5 us-west1 us-west4`),
    machines: [
      ...scaled([1, 2, 4], (gpus) => `a3-highgpu-${gpus}g`, {
        vcpus: 26,
        memoryGib: 234,
        ssdGib: 750,
        isSpotOnly: true,
      }),
      { name: 'a3-highgpu-8g', gpus: 8, vcpus: 208, memoryGib: 1872, ssdGib: 6000 },
    ],
  },
  {
    name: 'A2 Ultra',
    gpu: 'A100 80GB SXM',
    gpuParts: ['Nvidia Tesla A100 80GB GPU'],
    family: 'A2',
    regions: words('asia-southeast1 europe-west4 us-central1 us-east4 us-east5'),
    machines: scaled([1, 2, 4, 8], (gpus) => `a2-ultragpu-${gpus}g`, { vcpus: 12, memoryGib: 170, ssdGib: 375 }),
  },
  {
    name: 'A2 Standard',
    gpu: 'A100 40GB SXM',
    gpuParts: ['Nvidia Tesla A100 GPU'],
    family: 'A2',
    regions: words(`asia-northeast1 asia-northeast3 asia-southeast1 europe-west4 me-west1
      us-central1 us-east1 us-west1 us-west3 us-west4`),
    machines: [
      ...scaled([1, 2, 4, 8], (gpus) => `a2-highgpu-${gpus}g`, { vcpus: 12, memoryGib: 85, ssdGib: 0 }),
      {
        name: 'a2-megagpu-16g',
        gpus: 16,
        vcpus: 96,
        memoryGib: 1360,
        ssdGib: 0,
        regions: words('asia-southeast1 europe-west4 us-central1'),
      },
    ],
  },
  {
    name: 'G4',
    gpu: 'RTX PRO 6000',
    gpuParts: ['RTX 6000 96GB'],
    family: 'G4',
    regions: G4_REGIONS,
    machines: [
      ...scaled([1, 2, 4], (gpus) => `g4-standard-${48 * gpus}`, { vcpus: 48, memoryGib: 180, ssdGib: 0 }),
      {
        name: 'g4-standard-384',
        gpus: 8,
        vcpus: 384,
        memoryGib: 1440,
        ssdGib: 0,
        regions: [...G4_REGIONS, 'southamerica-east1'],
      },
    ],
  },
  {
    name: 'G2',
    gpu: 'L4',
    gpuParts: ['Nvidia L4 GPU'],
    family: 'G2',
    regions: words(`asia-east1 asia-northeast1 asia-northeast3 asia-south1 asia-southeast1
      europe-west1 europe-west2 europe-west3 europe-west4 europe-west6 me-central2
      northamerica-northeast1 northamerica-northeast2 us-central1 us-east1 us-east4 us-west1 us-west4`),
    machines: Object.entries(G2_GPUS_BY_VCPUS).map(([vcpus, gpus]) => ({
      name: `g2-standard-${vcpus}`,
      gpus,
      vcpus: Number(vcpus),
      memoryGib: 4 * Number(vcpus),
      ssdGib: 0,
    })),
  },
];

/** These GPUs are attached to an N1 machine of the buyer's choice, so no machine type has a price with them. */
export const ATTACHED_GPU = /^Nvidia Tesla (T4|P4|P100|V100|K80) GPU$/;
