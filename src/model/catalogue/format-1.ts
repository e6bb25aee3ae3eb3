/**
 * How release 0.1.0 read a GPU's name. Stored format 1 kept only these parts, so they are what its offers are
 * recognised by and what users' filters were written against. This describes the past, and must not be improved.
 */
import type { StatedGpu } from '../gpu.ts';
import { parseFormFactor } from './gpu-name.ts';

const MEMORY = /\b(\d{1,4}) ?Gi?B\b/i;
const FORM_FACTOR = /\b(SXM\d?|PCIe|NVL|OAM)\b/i;
const DROPPED = /\b(?:NVIDIA|GeForce|Tesla|AMD|Instinct|HBM\d?e?|Generation)\b|\bRTX ?(?=A\d)|(?<=PRO \d{4})B\b/gi;

/** The name that it returns is the model, in the source's own letter case and spacing. */
export function asFormat1Read({ name, memory_gb, form_factor }: StatedGpu): StatedGpu {
  const words = name.replace(/[_-]/g, ' ');
  const formFactor = form_factor ?? FORM_FACTOR.exec(words)?.[1];
  return {
    name: words.replace(MEMORY, ' ').replace(FORM_FACTOR, ' ').replace(DROPPED, ' ').trim() || name,
    memory_gb: memory_gb ?? (Number(MEMORY.exec(words)?.[1]) || null),
    form_factor: formFactor ? parseFormFactor(formFactor) : null,
  };
}

/** Puts back what 0.1.0 took out of the middle of a name, where the rest cannot be read without it. */
export function mendFormat1Parts(parts: StatedGpu): StatedGpu {
  const { name, memory_gb, form_factor } = parts;
  // It read `1g.5gb` and `22.5GB` as a memory of 5 GB, and left `1G.` and `22.` in the model.
  const rejoined = name.replace(/(?<=\dG?\.)(?= |$)/, `${memory_gb}GB`);
  if (memory_gb && rejoined !== name) return { ...parts, name: rejoined, memory_gb: null };
  // Without its `PCIe`, the `X16` of a slot would be a count.
  return form_factor === 'PCIe' ? { ...parts, name: name.replace(/( GEN ?\d| \d\.0)? X\d+$/, ' PCIe$&') } : parts;
}
