export interface Gpu {
  gpu_model: string | null;
  gpu_memory_gb: number | null;
  form_factor: string | null;
}

export const NO_GPU: Gpu = { gpu_model: null, gpu_memory_gb: null, form_factor: null };

const MEMORY = /\b(\d{1,4}) ?Gi?B\b/i;
const FORM_FACTOR = /\b(SXM\d?|PCIe|NVL|OAM)\b/i;
const BRANDING = /\b(NVIDIA|GeForce|Tesla|AMD|Instinct|HBM\d?e?|Generation)\b/gi;

/** One spelling for the many that vendors use: `RTX6000Ada_48GB`, `NVIDIA A100-SXM4-80GB`, `h100 80gb sxm`. */
export function parseGpu(name: string): Gpu {
  const words = name.replace(/[_-]/g, ' ');
  const model = words
    .replace(MEMORY, ' ')
    .replace(FORM_FACTOR, ' ')
    .replace(BRANDING, ' ')
    .toUpperCase()
    .replace(/\bRTX ?(?=A\d)/, '')
    .replace(/\b([RG]TX)(?=\d)/, '$1 ')
    .replace(/(?<=\d) ?ADA\b/, ' Ada')
    .replace(/(?<=\d) ?TI\b/, ' Ti')
    // Prime marks the Blackwell generation with a B that is no part of the product's name.
    .replace(/(?<=PRO \d{4})B\b/, '')
    .replace(/\s+/g, ' ')
    .trim();
  return {
    gpu_model: model || name,
    gpu_memory_gb: Number(MEMORY.exec(words)?.[1]) || null,
    form_factor: parseFormFactor(FORM_FACTOR.exec(words)?.[1] ?? null),
  };
}

/** The SXM generation follows from the model, so it would only split equal GPUs. */
export function parseFormFactor(name: string | null): string | null {
  return (
    name
      ?.toUpperCase()
      .replace(/^SXM\d*$/, 'SXM')
      .replace(/^PCI-?E$/, 'PCIe') ?? null
  );
}

/** `H100 80GB SXM`: the unit of price comparison. */
export function gpuLabel({ gpu_model, gpu_memory_gb, form_factor }: Gpu): string | null {
  return gpu_model && [gpu_model, gpu_memory_gb && `${gpu_memory_gb}GB`, form_factor].filter(Boolean).join(' ');
}
