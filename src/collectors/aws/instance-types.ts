/**
 * AWS's price files say nothing of a type's GPUs, so they are written down here. To record another type, add it to its
 * family, and give the feeds a revision.
 */

interface Family {
  gpu: string;
  /** How many GPUs each size has. A count below 1 is a slice of one GPU. */
  sizes: Record<string, number>;
  /** The speed of the Elastic Fabric Adapter, which joins the family's machines of eight GPUs for training. */
  efaGbps?: number;
}

/** A larger size need not have more GPUs: `16xlarge` has one. */
const USUAL_SIZES = {
  xlarge: 1,
  '2xlarge': 1,
  '4xlarge': 1,
  '8xlarge': 1,
  '12xlarge': 4,
  '16xlarge': 1,
  '24xlarge': 4,
  '48xlarge': 8,
};

const G7_SIZES = { '2xlarge': 1, '4xlarge': 1, '8xlarge': 1, '12xlarge': 2, '24xlarge': 4, '48xlarge': 8 };

const FAMILIES: Record<string, Family> = {
  'p6e-gb200': { gpu: 'GB200', sizes: { '36xlarge': 4 } },
  'p6-b300': { gpu: 'B300', sizes: { '48xlarge': 8 }, efaGbps: 6400 },
  'p6-b200': { gpu: 'B200', sizes: { '48xlarge': 8 }, efaGbps: 3200 },
  p5en: { gpu: 'H200 141GB SXM', sizes: { '48xlarge': 8 }, efaGbps: 3200 },
  p5e: { gpu: 'H200 141GB SXM', sizes: { '48xlarge': 8 }, efaGbps: 3200 },
  p5: { gpu: 'H100 80GB SXM', sizes: { '4xlarge': 1, '48xlarge': 8 }, efaGbps: 3200 },
  p4de: { gpu: 'A100 80GB SXM', sizes: { '24xlarge': 8 }, efaGbps: 400 },
  p4d: { gpu: 'A100 40GB SXM', sizes: { '24xlarge': 8 }, efaGbps: 400 },
  p3dn: { gpu: 'V100 32GB SXM', sizes: { '24xlarge': 8 }, efaGbps: 100 },
  p3: { gpu: 'V100 16GB SXM', sizes: { '2xlarge': 1, '8xlarge': 4, '16xlarge': 8 } },
  p2: { gpu: 'K80', sizes: { xlarge: 1, '8xlarge': 8, '16xlarge': 16 } },
  g7e: { gpu: 'RTX PRO 6000', sizes: G7_SIZES },
  g7: { gpu: 'RTX PRO 4500', sizes: G7_SIZES },
  g6e: { gpu: 'L40S', sizes: USUAL_SIZES },
  g6: { gpu: 'L4', sizes: USUAL_SIZES },
  gr6: { gpu: 'L4', sizes: { '4xlarge': 1, '8xlarge': 1 } },
  g6f: { gpu: 'L4', sizes: { large: 1 / 8, xlarge: 1 / 8, '2xlarge': 1 / 4, '4xlarge': 1 / 2 } },
  gr6f: { gpu: 'L4', sizes: { '4xlarge': 1 / 2 } },
  g5: { gpu: 'A10G', sizes: USUAL_SIZES },
  g5g: { gpu: 'T4G', sizes: { xlarge: 1, '2xlarge': 1, '4xlarge': 1, '8xlarge': 1, '16xlarge': 2, metal: 2 } },
  g4dn: {
    gpu: 'T4',
    sizes: { xlarge: 1, '2xlarge': 1, '4xlarge': 1, '8xlarge': 1, '12xlarge': 4, '16xlarge': 1, metal: 8 },
  },
  g4ad: { gpu: 'PRO V520', sizes: { xlarge: 1, '2xlarge': 1, '4xlarge': 1, '8xlarge': 2, '16xlarge': 4 } },
  g3: { gpu: 'M60', sizes: { '4xlarge': 1, '8xlarge': 2, '16xlarge': 4 } },
  g3s: { gpu: 'M60', sizes: { xlarge: 1 } },
  dl1: { gpu: 'Gaudi 32GB OAM', sizes: { '24xlarge': 8 } },
};

interface Hardware {
  gpu: string;
  gpus: number;
  efaGbps: number | null;
}

export const GPU_TYPES = new Map<string, Hardware>(
  Object.entries(FAMILIES).flatMap(([family, { gpu, sizes, efaGbps = null }]) =>
    Object.entries(sizes).map(([size, gpus]) => [
      `${family}.${size}`,
      { gpu, gpus, efaGbps: gpus === 8 ? efaGbps : null },
    ]),
  ),
);

/** AWS gives these first letters to the families that have GPUs, and to no others. */
const GPU_PREFIXES = ['p', 'g'];

/** The wildcards find types that are newer than the table. The names still match if EC2 takes no wildcards in a filter. */
export const TYPE_FILTER = [...GPU_PREFIXES.map((prefix) => `${prefix}*`), ...GPU_TYPES.keys()];

/** This is also true of a type that is newer than the table. */
export const hasGpus = (type: string): boolean =>
  GPU_TYPES.has(type) || GPU_PREFIXES.some((prefix) => type.startsWith(prefix));
