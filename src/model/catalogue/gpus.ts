/** These are the GPUs that gpuledger knows. To add one, add a line. Stored history is renamed at the next start. */

/**
 * Each model, with the builds in which it is made. A build is the memory of one GPU and its form factor.
 *
 * - `180/179/192GB` is one size that providers state in three ways. The label gets the first.
 * - A build has no form factor where the GPU is no card and no module of its own, as in a superchip or a laptop.
 * - List every build that exists. What all the fitting builds agree on is added to a name, so a list that is too
 *   short makes gpuledger guess.
 */
export const GPU_MODELS: Record<string, string[]> = {
  // NVIDIA's data-centre GPUs.
  GB300: ['288/279/278GB'],
  GB200: ['186/189/192GB'],
  B300: ['288/262/268/270GB SXM'],
  B200: ['180/179/192GB SXM'],
  B100: ['192GB SXM'],
  // The driver's name for it has the 480 GB of the superchip's processor.
  GH200: ['96/480GB', '144/141GB'],
  H200: ['141/140/144GB SXM', '141/140/144GB NVL'],
  H100: ['80GB SXM', '80GB PCIe', '94/96GB NVL'],
  H800: ['80GB SXM', '80GB PCIe', '94GB NVL'],
  H20: ['96GB SXM', '141GB SXM'],
  L40S: ['48GB PCIe'],
  L40: ['48GB PCIe'],
  L20: ['48GB PCIe'],
  L4: ['24GB PCIe'],
  L2: ['24GB PCIe'],
  A100: ['40GB SXM', '40GB PCIe', '80GB SXM', '80GB PCIe'],
  A100X: ['80GB PCIe'],
  A800: ['40GB PCIe', '80GB SXM', '80GB PCIe'],
  A40: ['48GB PCIe'],
  A30: ['24GB PCIe'],
  A16: ['16GB PCIe'],
  A10: ['24GB PCIe'],
  A10G: ['24GB PCIe'],
  A2: ['16GB PCIe'],
  T4: ['16GB PCIe'],
  T4G: ['16GB PCIe'],
  V100: ['16GB SXM', '16GB PCIe', '32GB SXM', '32GB PCIe'],
  V100S: ['32GB PCIe'],
  P100: ['12GB PCIe', '16GB SXM', '16GB PCIe'],
  P40: ['24GB PCIe'],
  P4: ['8GB PCIe'],
  M60: ['8GB PCIe'],
  M40: ['12GB PCIe', '24GB PCIe'],
  K80: ['12GB PCIe'],

  // NVIDIA's workstation GPUs.
  'RTX PRO 6000': ['96GB PCIe'],
  'RTX PRO 5000': ['48GB PCIe', '72GB PCIe'],
  'RTX PRO 4500': ['32GB PCIe'],
  'RTX PRO 4000': ['24GB PCIe'],
  'RTX PRO 2000': ['16GB PCIe'],
  'RTX 6000 Ada': ['48GB PCIe'],
  'RTX 5880 Ada': ['48GB PCIe'],
  'RTX 5000 Ada': ['32GB PCIe'],
  'RTX 4500 Ada': ['24GB PCIe'],
  'RTX 4000 Ada': ['20GB PCIe'],
  'RTX 4000 SFF Ada': ['20GB PCIe'],
  'RTX 2000 Ada': ['16GB PCIe'],
  A6000: ['48GB PCIe'],
  A5500: ['24GB PCIe'],
  A5000: ['24GB PCIe'],
  A4500: ['20GB PCIe'],
  A4000: ['16GB PCIe'],
  A2000: ['6GB PCIe', '12GB PCIe'],
  'RTX 8000': ['48GB PCIe'],
  'RTX 6000': ['24GB PCIe'],
  'RTX 5000': ['16GB PCIe'],
  'RTX 4000': ['8GB PCIe'],
  GV100: ['32GB PCIe'],
  P6000: ['24GB PCIe'],
  P5000: ['16GB PCIe'],
  P4000: ['8GB PCIe'],
  P2000: ['5GB PCIe'],
  M4000: ['8GB PCIe'],

  // NVIDIA's consumer GPUs.
  'RTX 5090': ['32GB PCIe'],
  'RTX 5090D': ['24GB PCIe', '32GB PCIe'],
  'RTX 5080': ['16GB PCIe'],
  'RTX 5070 Ti': ['16GB PCIe'],
  'RTX 5070': ['12GB PCIe'],
  'RTX 5060 Ti': ['8GB PCIe', '16GB PCIe'],
  'RTX 5060': ['8GB PCIe'],
  'RTX 5050': ['8GB PCIe'],
  'RTX 4090': ['24GB PCIe'],
  'RTX 4090D': ['24GB PCIe'],
  'RTX 4080 SUPER': ['16GB PCIe'],
  'RTX 4080': ['16GB PCIe'],
  'RTX 4070 Ti SUPER': ['16GB PCIe'],
  'RTX 4070 Ti': ['12GB PCIe'],
  'RTX 4070 SUPER': ['12GB PCIe'],
  'RTX 4070': ['12GB PCIe'],
  'RTX 4060 Ti': ['8GB PCIe', '16GB PCIe'],
  'RTX 4060': ['8GB PCIe'],
  'RTX 3090 Ti': ['24GB PCIe'],
  'RTX 3090': ['24GB PCIe'],
  'RTX 3080 Ti': ['12GB PCIe'],
  'RTX 3080': ['10GB PCIe', '12GB PCIe'],
  'RTX 3070 Ti': ['8GB PCIe'],
  'RTX 3070': ['8GB PCIe'],
  'RTX 3060 Ti': ['8GB PCIe'],
  'RTX 3060': ['8GB PCIe', '12GB PCIe'],
  'RTX 3050': ['6GB PCIe', '8GB PCIe'],
  'RTX 2080 Ti': ['11GB PCIe'],
  'RTX 2080 SUPER': ['8GB PCIe'],
  'RTX 2080': ['8GB PCIe'],
  'RTX 2070 SUPER': ['8GB PCIe'],
  'RTX 2070': ['8GB PCIe'],
  'RTX 2060 SUPER': ['8GB PCIe'],
  'RTX 2060': ['6GB PCIe', '12GB PCIe'],
  'GTX 1660 Ti': ['6GB PCIe'],
  'GTX 1660 SUPER': ['6GB PCIe'],
  'GTX 1660': ['6GB PCIe'],
  'GTX 1650': ['4GB PCIe'],
  'GTX 1080 Ti': ['11GB PCIe'],
  'GTX 1080': ['8GB PCIe'],
  'GTX 1070 Ti': ['8GB PCIe'],
  'GTX 1070': ['8GB PCIe'],
  'GTX 1060': ['3GB PCIe', '6GB PCIe'],
  'GTX 1050 Ti': ['4GB PCIe'],
  'GTX 1050': ['2GB PCIe', '3GB PCIe'],
  'TITAN RTX': ['24GB PCIe'],
  'TITAN V': ['12GB PCIe'],
  'TITAN Xp': ['12GB PCIe'],
  'RTX 4090 Laptop': ['16GB'],
  'RTX 4080 Laptop': ['12GB'],
  'RTX 4070 Laptop': ['8GB'],
  'RTX 4060 Laptop': ['8GB'],
  'RTX 3080 Laptop': ['8GB', '16GB'],
  'RTX 3070 Laptop': ['8GB'],
  'RTX 3060 Laptop': ['6GB'],

  // AMD's GPUs.
  MI355X: ['288GB OAM'],
  MI350X: ['288GB OAM'],
  MI325X: ['256GB OAM'],
  MI308X: ['192GB OAM'],
  MI300X: ['192GB OAM'],
  MI300A: ['128GB'],
  MI250X: ['128GB OAM'],
  MI250: ['128GB OAM'],
  MI210: ['64GB PCIe'],
  MI100: ['32GB PCIe'],
  MI50: ['16GB PCIe', '32GB PCIe'],
  MI25: ['16GB PCIe'],
  'PRO W7900': ['48GB PCIe'],
  'PRO V710': ['28GB PCIe'],
  'PRO V620': ['32GB PCIe'],
  'PRO V520': ['8GB PCIe'],
  'RX 7900 XTX': ['24GB PCIe'],
  'RX 7900 XT': ['20GB PCIe'],

  // Intel's GPUs and accelerators.
  Gaudi3: ['128GB OAM', '128GB PCIe'],
  Gaudi2: ['96GB OAM'],
  Gaudi: ['32GB OAM', '32GB PCIe'],
  'Max 1550': ['128GB OAM'],
  'Max 1100': ['48GB PCIe'],
};

/**
 * Other names, each with the name that it stands for. Letter case, spaces, punctuation, brands and the words in
 * `FILLER_WORDS` need no alias. Users add their own under `aliases.gpus` in the settings.
 */
export const GPU_ALIASES: Record<string, string> = {
  // This is the driver's name for the SXM build. The PCIe build has HBM2e.
  'H100 80GB HBM3': 'H100 80GB SXM',
  'RTX A6000 Ada': 'RTX 6000 Ada',
  // An NVL card sits in a PCIe slot, and some names say both.
  'H100 NVL PCIe': 'H100 NVL',
  'H200 NVL PCIe': 'H200 NVL',
  'H100 MEGA': 'H100 80GB SXM',
  'Grace Hopper': 'GH200',
  'H200 Grace': 'GH200',
  'B200 Grace': 'GB200',
  'B300 Grace': 'GB300',
  A100D: 'A100 80GB',

  'RTX A6000': 'A6000',
  'RTX A5500': 'A5500',
  'RTX A5000': 'A5000',
  'RTX A4500': 'A4500',
  'RTX A4000': 'A4000',
  'RTX A2000': 'A2000',
  'Q RTX 8000': 'RTX 8000',
  'Q RTX 6000': 'RTX 6000',
  'Q RTX 5000': 'RTX 5000',
  'Q RTX 4000': 'RTX 4000',
  'RTX 4000 Ada SFF': 'RTX 4000 SFF Ada',
  '6000 Ada': 'RTX 6000 Ada',
  'PRO 6000': 'RTX PRO 6000',
  'RTX 6000 PRO': 'RTX PRO 6000',
  'RTX PRO 6000 S': 'RTX PRO 6000',
  'RTX PRO 6000 Max-Q': 'RTX PRO 6000',
  // The B is for Blackwell, and is no part of the product's name.
  'RTX PRO 6000B': 'RTX PRO 6000',
  'RTX PRO 5000B': 'RTX PRO 5000',
  'RTX PRO 4500B': 'RTX PRO 4500',
  'RTX PRO 4000B': 'RTX PRO 4000',
  'RTX PRO 2000B': 'RTX PRO 2000',
  // Without these words, each of these names is the Turing card.
  'RTX 6000 SE': 'RTX PRO 6000',
  'RTX 6000 Blackwell': 'RTX PRO 6000',
  'RTX 5000 Blackwell': 'RTX PRO 5000',
  'RTX 4000 Blackwell': 'RTX PRO 4000',
  'RTX 6000 Lovelace': 'RTX 6000 Ada',
  'RTX 5000 Lovelace': 'RTX 5000 Ada',
  'RTX 4000 Lovelace': 'RTX 4000 Ada',
  'RTX 6000 Ampere': 'A6000',
  'RTX 5000 Ampere': 'A5000',
  'RTX 4000 Ampere': 'A4000',

  5090: 'RTX 5090',
  4090: 'RTX 4090',
  3090: 'RTX 3090',
  'RTX 4080S': 'RTX 4080 SUPER',
  'RTX 4070S Ti': 'RTX 4070 Ti SUPER',
  'RTX 4070S': 'RTX 4070 SUPER',
  'RTX 2080S': 'RTX 2080 SUPER',
  'RTX 2070S': 'RTX 2070 SUPER',
  'RTX 2060S': 'RTX 2060 SUPER',
  'GTX 1660S': 'GTX 1660 SUPER',

  // AMD's driver leaves out the X. With no form factor, MI350 is the name of a whole series.
  MI325: 'MI325X',
  MI355: 'MI355X',
  'MI350 OAM': 'MI350X',
};

/** These words describe the machine around a GPU. They leave its label alone, but tell two offers apart. */
export const MACHINE_WORDS = ['nvlink', 'nvl72', 'nvl36', 'ib', 'infiniband', 'cc'];

const PRODUCT_WORDS = ['gpu', 'gpus', 'tensor', 'core', 'accelerator', 'superchip', 'generation', 'edition'];
const MEMORY_WORDS = ['hbm', 'hbm2', 'hbm2e', 'hbm3', 'hbm3e', 'gddr6', 'gddr6x', 'gddr7', 'vram'];

/** Words that may stand beside any known model's name without making it another GPU. */
export const FILLER_WORDS = [...PRODUCT_WORDS, ...MEMORY_WORDS, ...MACHINE_WORDS, 'grid', 'data', 'center', 'ac'];

const NOT_TURING = /^(?!RTX \d000$)/;

/** Each of these words may stand only beside the models that its pattern matches, as it is true of no others. */
export const QUALIFIERS = new Map([
  ['blackwell', /^(G?B\d|RTX PRO|RTX 50[5-9]0)/],
  ['hopper', /^G?H\d/],
  ['grace', /^G[BH]\d/],
  ['lovelace', /^(L\d|RTX 40[6-9]0)| Ada$/],
  ['ampere', /^(A\d|RTX 30)/],
  ['volta', /V100|TITAN V/],
  // A virtual machine is given a whole Instinct GPU as a "virtual function".
  ['vf', /^MI\d/],
  ...['server', 'se', 'workstation', 'ws', 'wk'].map((edition) => [edition, NOT_TURING] as const),
]);
