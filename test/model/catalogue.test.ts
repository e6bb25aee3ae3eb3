import { expect, test } from 'vitest';
import { BUILT_IN_CATALOGUE, Catalogue } from '../../src/model/catalogue/catalogue.ts';
import { GPU_ALIASES, GPU_MODELS } from '../../src/model/catalogue/gpus.ts';
import { PROVIDERS } from '../../src/model/catalogue/providers.ts';
import { squeeze } from '../../src/model/spelling.ts';

const labelOf = (name, more, catalogue = BUILT_IN_CATALOGUE) => catalogue.gpu({ name, ...more }).gpu;

test.each(
  Object.entries({
    'H100 80GB SXM': [
      'H100 SXM5',
      'NVIDIA H100 80GB HBM3',
      'h100-sxm-80',
      'H100 (80 GB SXM5)',
      'gpu_8x_h100_sxm5',
      'HGX H100',
    ],
    'H100 94GB NVL': ['H100NVL', 'H100 96GB', 'H100 94GB PCIe', 'nvidia-h100-nvl-pcie'],
    'A100 80GB PCIe': ['A100-80G-PCIe-NVLink', 'NVIDIA A100 80GB PCIe', 'a100 pci-e 80 GiB', 'A100 80GB PCIe 4.0 x16'],
    'B200 180GB SXM': ['B200', 'B200 179GB', 'B200_192GB', '8x B200 1440GB'],
    'L40S 48GB PCIe': ['L40S', 'l40s 45gb', '2 x L40S', 'L40S x4'],
    'T4 16GB PCIe': ['Tesla T4 15360MiB', 'nvidia-tesla-t4'],
    'A6000 48GB PCIe': ['NVIDIA RTX A6000', 'RTXA6000', 'A6000_48GB', 'RTX 6000 Ampere'],
    'RTX PRO 6000 96GB PCIe': [
      'RTX_PRO_6000B_96GB',
      'NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition',
      'RTX 6000 Blackwell',
      'RTX 6000 Blackwell Server Edition',
      'RTX 6000 SE',
    ],
    'RTX PRO 5000 PCIe': ['RTX 5000 Blackwell'],
    'RTX PRO 4000 24GB PCIe': ['Blackwell RTX 4000'],
    'RTX 6000 Ada 48GB PCIe': ['RTX 6000 Lovelace', 'RTX 6000 Ada Lovelace'],
    GH200: ['Grace Hopper H200', 'GH200 Grace Hopper Superchip'],
    'RTX 4070 Ti SUPER 16GB PCIe': ['NVIDIA GeForce RTX 4070 Ti SUPER', 'RTX4070STi'],
    'MI300X 192GB OAM': ['AMD MI300X', 'AMD Instinct MI300X OAM', 'MI300X SXM', 'AMD_Instinct_MI300X_VF'],
    'MI325X 256GB OAM': ['AMD_Instinct_MI325_OAM', 'AMD_Instinct_MI325X_VF', 'MI325'],
    'MI350X 288GB OAM': ['AMD Instinct MI350 OAM', 'AMD_Instinct_MI350X_VF'],
    'MI355X 288GB OAM': ['AMD_Instinct_MI355_OAM'],
    // This is the name of a series, which has several models.
    MI350: ['AMD Instinct MI350'],
    'GH200 96GB': ['NVIDIA GH200 480GB'],
    // The hardware does not settle the rest of these.
    A100: ['A100', 'nvidia-a100'],
    'H100 80GB': ['H100_80GB'],
    'H200 141GB': ['H200'],
    // Neither a memory that is no size of the model nor a model that is not known is changed.
    'RTX 4090 48GB PCIe': ['RTX 4090 48GB'],
    'RTX 8000 Blackwell': ['RTX 8000 Blackwell'],
    'Z9000 Ultra': ['Z9000 Ultra'],
    'R100 288GB': ['NVIDIA R100_288GB'],
    'A100 40GB SXM slice 1g.5gb': ['NVIDIA-A100-SXM4-40GB-MIG-1g.5gb'],
    'A10 24GB PCIe slice 4Q': ['NVIDIA A10-4Q'],
    'A16 16GB PCIe slice 1/8': ['A16 1/8', '0.125x A16', '2/16 A16'],
    'A40 48GB PCIe slice 1/24': ['A40 1/24', '0.042x A40'],
    'A40 48GB PCIe slice 1/3': ['0.33x A40'],
    'A40 48GB PCIe slice 7/50': ['A40 7/50'],
  }),
)('%s is the label of all its spellings, and of itself', (label, spellings) => {
  expect([label, ...spellings].map((name) => labelOf(name))).toEqual([label, ...spellings].fill(label));
});

test.each(
  Object.entries({
    RTX6000ADA48GB: 'RTX 6000 Ada 48GB PCIe',
    '4XB300SXM6268GB': 'B300 288GB SXM',
    '1XRTXPRO6000CC96GB': 'RTX PRO 6000 96GB PCIe',
    RTXPRO6000B96GB: 'RTX PRO 6000 96GB PCIe',
    NVIDIAGEFORCEGTX1050TI: 'GTX 1050 Ti 4GB PCIe',
    NVIDIAH10080GBHBM3: 'H100 80GB SXM',
    RTX4000ADASFF: 'RTX 4000 SFF Ada 20GB PCIe',
    a100pcie40: 'A100 40GB PCIe',
    'TeslaV100 SXM232GB': 'V100 32GB SXM',
    RTX409048GB: 'RTX 4090 48GB PCIe',
    // Only the model's sizes show where these numbers part.
    A1024GB: 'A10 24GB PCIe',
    GAUDI296GB: 'Gaudi2 96GB OAM',
    A100SXM480GB: 'A100 80GB SXM',
    '8XH100SXM640GB': 'H100 80GB SXM',
    B300MIG34GB: 'B300 34GB SXM slice',
    A100SXM440GBMIG1G5GB: 'A100 40GB SXM slice 1g.5gb',
  }),
)('%s is read although its words are run together', (name, label) => {
  expect([labelOf(name), BUILT_IN_CATALOGUE.warningAbout(name)]).toEqual([label, null]);
});

test('every label is read without its spaces, and with a count before it', () => {
  for (const [model, builds] of Object.entries(GPU_MODELS)) {
    for (const build of builds) {
      const label = `${model} ${build.replace(/\/[\d/]+/, '')}`;
      const name = `2X${squeeze(label).toUpperCase()}`;
      expect([labelOf(name), BUILT_IN_CATALOGUE.countIn(name)]).toEqual([label, 2]);
    }
  }
});

test.each(['A1000', 'T4004GB', 'A10008GB', 'L2548GB', 'H100ULTRA80GB', 'CPUNODE', 'gpus'.repeat(40)])(
  'no known model is made out of a part of %s',
  (name) => {
    expect(labelOf(name)).toBe(name);
  },
);

test('a name that can be parted in two ways is not guessed', () => {
  // This is either SXM6 with 40 GB each, or SXM with 640 GB in all.
  expect(BUILT_IN_CATALOGUE.warningAbout('8XA100SXM640GB')).toContain('not in the catalogue');
});

test("a card with at most half of its model's smallest memory is a slice", () => {
  expect(BUILT_IN_CATALOGUE.gpu({ name: 'rtx-pro-6000', memory_gb: 24 })).toEqual({
    gpu: 'RTX PRO 6000 24GB PCIe slice',
    gpu_model: 'RTX PRO 6000 slice',
    gpu_memory_gb: 24,
    form_factor: 'PCIe',
  });
  const slices = ['RTX PRO 6000 48GB', 'A100 20GB', 'H100 40GB SXM', 'H200 71GB', '2x L4 6GB'];
  const wholes = ['RTX PRO 6000 49GB', 'A100 40GB', 'V100 16GB', 'Acme Z9 1GB'];
  expect([...slices, ...wholes].filter((name) => labelOf(name).endsWith('slice'))).toEqual(slices);
  expect(labelOf('PRO 6000 MIG 24GB')).toBe(labelOf('RTX PRO 6000 24GB'));
});

test("an alias that names a maker leaves the other makers' GPUs alone", () => {
  const catalogue = new Catalogue({ gpus: { NVIDIA: 'H200 SXM', AMD: 'MI300X', 'NVIDIA Graphics Device': 'L4' } });
  const labels = {
    nvidia: 'H200 141GB SXM',
    'NVIDIA Tesla GPU': 'H200 141GB SXM',
    'AMD Instinct': 'MI300X 192GB OAM',
    Intel: 'Intel',
    GPU: 'GPU',
    'NVIDIA A40': 'A40 48GB PCIe',
    'Graphics Device': 'L4 24GB PCIe',
    'Intel Graphics Device': 'Graphics Device',
  };
  expect(Object.keys(labels).map((name) => labelOf(name, {}, catalogue))).toEqual(Object.values(labels));
});

test("what is stated beside a name completes it, and a node's total is not one GPU's memory", () => {
  expect(labelOf('NVIDIA A100', { memory_gb: 79.6, form_factor: 'sxm4' })).toBe('A100 80GB SXM');
  expect(labelOf('H100', { memory_gb: 640, count: 8 })).toBe('H100 80GB');
  expect(labelOf('A100', { memory_gb: 80, count: 2 })).toBe('A100 80GB');
  expect(labelOf('GH200', { memory_gb: 480 })).toBe('GH200 96GB');
});

test("a memory that can be one GPU's is divided only by a count in the same name", () => {
  expect(labelOf('RTX 4090', { memory_gb: 48, count: 2 })).toBe('RTX 4090 48GB PCIe');
  expect(labelOf('RTX 4090 48GB', { count: 2 })).toBe('RTX 4090 48GB PCIe');
  expect(labelOf('2x RTX 4090 48GB')).toBe('RTX 4090 24GB PCIe');
  expect(labelOf('RTX 4090', { memory_gb: 96, count: 4 })).toBe('RTX 4090 24GB PCIe');
  expect(labelOf('A100', { memory_gb: 160, count: 2 })).toBe('A100 80GB');
});

test('the lanes of a PCIe slot are no count', () => {
  const names = ['A100 80GB PCIe x16', 'L4 PCIe Gen4 x8', '2x A100 PCIe x16', 'H100 PCIe x8'];
  expect(names.map((name) => BUILT_IN_CATALOGUE.countIn(name))).toEqual([null, null, 2, 8]);
});

test('a slice has a model and a memory of its own', () => {
  expect(BUILT_IN_CATALOGUE.gpu({ name: 'A100 80GB SXM', count: 0.25 })).toEqual({
    gpu: 'A100 80GB SXM slice 1/4',
    gpu_model: 'A100 slice',
    gpu_memory_gb: 20,
    form_factor: 'SXM',
  });
});

test('a count in a name is a count, and an X in a model is none', () => {
  const names = ['8x H100', '8xH100', 'H100x8', 'H100 8x', 'MI300X', 'A100X 80GB', 'RX 7900 XTX', 'GTX 1080'];
  expect(names.map((name) => BUILT_IN_CATALOGUE.countIn(name))).toEqual([8, 8, 8, 8, null, null, null, null]);
});

test('every line of the tables is well formed, and reads back as itself', () => {
  for (const [model, builds] of Object.entries(GPU_MODELS)) {
    for (const build of builds) {
      expect(build).toMatch(/^\d+(\/\d+)*GB( SXM| PCIe| NVL| OAM)?$/);
      const label = `${model} ${build.replace(/\/[\d/]+/, '')}`;
      for (const size of build.match(/\d+/g)) expect(labelOf(label.replace(/\d+GB/, `${size}GB`))).toBe(label);
    }
  }
  for (const [alias, name] of Object.entries(GPU_ALIASES)) {
    expect([labelOf(alias), BUILT_IN_CATALOGUE.gpu({ name }).gpu_model in GPU_MODELS]).toEqual([labelOf(name), true]);
  }
  const spellings = Object.entries(PROVIDERS).flat(2).map(squeeze);
  expect(spellings).toEqual([...new Set(spellings)]);
});

test("a user's aliases win over the built-in names, and may stand for any spelling", () => {
  const catalogue = new Catalogue({
    gpus: { 'p5.48xlarge': '8x NVIDIA H100 80GB HBM3', A100: 'A100 40GB SXM', foo: 'Foo Pro' },
    providers: { 'Acme Cloud, Inc.': 'acme', LL: 'Lambda Labs', verda: 'datacrunch-oy' },
  });
  expect(['P5 48xlarge', 'a100', 'A100 80GB PCIe'].map((name) => labelOf(name, {}, catalogue))).toEqual([
    'H100 80GB SXM',
    'A100 40GB SXM',
    'A100 80GB PCIe',
  ]);
  expect([catalogue.countIn('p5.48xlarge'), catalogue.warningAbout('foo')]).toEqual([8, null]);
  expect(
    ['acme cloud inc', 'll', 'DataCrunch', 'Ｌａｍｂｄａ', 'Other'].map((name) => catalogue.provider(name)),
  ).toEqual(['acme', 'lambda', 'datacrunch-oy', 'lambda', 'Other']);
});

test("a memory that is the count times the one in the name is the machine's total", () => {
  const labelFor = (name, memory_gb, count) => BUILT_IN_CATALOGUE.gpu({ name, memory_gb, count }).gpu;
  expect(labelFor('2x Nvidia A100 (40GB)', 80)).toBe('A100 40GB');
  expect(labelFor('A100 40GB', 80, 2)).toBe('A100 40GB');
  expect(labelFor('A100', 80, 2)).toBe('A100 80GB');
  expect(labelFor('RTX 4090 24GB', 48, 4)).toBe('RTX 4090 48GB PCIe');
});
