import type { Gpu, StatedGpu } from '../gpu.ts';
import { nearestNames, squeeze } from '../spelling.ts';
import { type Build, canBeOneGpu, complete, type Hardware, isMemoryOfSlice, sizeFor } from './builds.ts';
import { labelOf, memoryOfSlice, type NameParts, parseFormFactor, sliceOfShare } from './gpu-name.ts';
import { type AliasIndex, BUILDS, identify, indexAliases } from './identify.ts';
import { PROVIDERS } from './providers.ts';

/** The user's own names, each with the name that it stands for. */
export interface Aliases {
  gpus?: Record<string, string>;
  providers?: Record<string, string>;
}

/** Gives each GPU and each provider one name. Polls, imports and filters all go through it. */
export class Catalogue {
  readonly aliases: Aliases;
  readonly #gpuAliases: AliasIndex;
  readonly #providers = new Map<string, string>();
  /** A list repeats a few names many times, so each is read once. */
  readonly #parts = new Map<string, NameParts>();
  readonly #gpus = new Map<string, Gpu>();
  readonly #warnings = new Map<string, string | null>();

  constructor(aliases: Aliases = {}) {
    this.aliases = aliases;
    this.#gpuAliases = indexAliases(aliases.gpus);
    for (const [name, others] of Object.entries(PROVIDERS)) {
      for (const spelling of [name, ...others]) this.#providers.set(squeeze(spelling), name);
    }
    for (const [alias, name] of Object.entries(aliases.providers ?? {})) {
      const from = this.provider(alias);
      const to = this.provider(name);
      // An alias for a known provider renames it under all its spellings.
      for (const [spelling, old] of this.#providers) if (old === from) this.#providers.set(spelling, to);
      this.#providers.set(squeeze(alias), to).set(squeeze(name), to);
    }
  }

  /** A provider that the catalogue does not have keeps its name. */
  provider(name: string): string {
    return this.#providers.get(squeeze(name)) ?? name;
  }

  /** Returns every spelling of a provider that the catalogue has, with that provider's name. */
  providerSpellings(): [spelling: string, name: string][] {
    return [...this.#providers];
  }

  /** A model that the catalogue does not have keeps its name. */
  gpu(stated: StatedGpu): Gpu {
    const key = JSON.stringify(stated);
    const gpu = this.#gpus.get(key) ?? this.#read(stated);
    this.#gpus.set(key, gpu);
    return gpu;
  }

  /** Returns the number of GPUs that a name such as `8x H100` gives, or null if it gives none. */
  countIn(name: string): number | null {
    return this.#partsOf(name).count;
  }

  /** Returns a sentence about a GPU that the catalogue does not have, or null if it has it. */
  warningAbout(name: string): string | null {
    if (!this.#warnings.has(name)) this.#warnings.set(name, this.#makeWarning(name));
    return this.#warnings.get(name) ?? null;
  }

  #makeWarning(name: string): string | null {
    const { model } = this.#partsOf(name);
    const isUsersOwn = [...this.#gpuAliases.values()].some((meant) => meant.model === model);
    if (BUILDS.has(model) || isUsersOwn) return null;
    const nearest = nearestNames(model, BUILDS.keys()).slice(0, 3);
    const hint = nearest.length > 0 ? ` The nearest known ones are: ${nearest.join(', ')}.` : '';
    const advice = 'If it is a known GPU under another name, add it to aliases.gpus in the settings.';
    return `The GPU ${JSON.stringify(name)} is not in the catalogue, so it keeps that name.${hint} ${advice}`;
  }

  #partsOf(name: string) {
    const parts = this.#parts.get(name) ?? identify(name, this.#gpuAliases);
    this.#parts.set(name, parts);
    return parts;
  }

  #read(stated: StatedGpu): Gpu {
    const parts = this.#partsOf(stated.name);
    const model = parts.model || stated.name;
    const builds = BUILDS.get(model) ?? [];
    const count = Math.max(stated.count ?? 1, parts.count ?? 1);
    // Beside the name `2x A100 40GB`, a memory of 80 is the total, although such a card exists.
    const isTotalOfNamed = parts.memoryGb !== null && stated.memory_gb === parts.memoryGb * count;
    const statedGb = isTotalOfNamed ? parts.memoryGb : (stated.memory_gb ?? parts.memoryGb);
    // A memory is one GPU's, unless it cannot be or the name gives it beside a count, as `2x L4 48GB` does.
    const mayBeTotal = (parts.count && !stated.memory_gb) || !canBeOneGpu(builds, statedGb ?? 0);
    const { memoryGb, formFactor } = complete(
      builds,
      { memoryGb: statedGb, formFactor: stated.form_factor ? parseFormFactor(stated.form_factor) : parts.formFactor },
      mayBeTotal ? count : 1,
    );
    const hardware = { memoryGb: wholeGigabytes(memoryGb), formFactor };
    const slice = parts.slice || (sliceOfShare(stated.count ?? 1) ?? parts.slice);
    if (slice === null && !isMemoryOfSlice(builds, hardware.memoryGb)) return wholeGpu(model, hardware);
    return slicedGpu(model, builds, hardware, slice ?? '');
  }
}

const wholeGpu = (model: string, { memoryGb, formFactor }: Hardware): Gpu => ({
  gpu: labelOf(model, memoryGb, formFactor),
  gpu_model: model,
  gpu_memory_gb: memoryGb,
  form_factor: formFactor,
});

/** A slice has a model of its own, so that it is not taken for the whole by a query on that column either. */
function slicedGpu(model: string, builds: Build[], { memoryGb, formFactor }: Hardware, slice: string): Gpu {
  // Beside a slice, a memory that is none of the model's sizes is the slice's own.
  const isOwnMemory = memoryGb !== null && builds.length > 0 && !sizeFor(builds, memoryGb);
  const wholeGb = isOwnMemory && slice ? complete(builds, { memoryGb: null, formFactor }, 1).memoryGb : memoryGb;
  return {
    gpu: `${labelOf(model, wholeGb, formFactor)} slice ${slice}`.trim(),
    gpu_model: `${model} slice`,
    gpu_memory_gb: isOwnMemory ? memoryGb : wholeGigabytes(memoryOfSlice(slice, wholeGb)),
    form_factor: formFactor,
  };
}

export const isSlice = ({ gpu_model }: Gpu): boolean => gpu_model.endsWith(' slice');

/** The column holds whole numbers, and no GPU has a petabyte. */
const wholeGigabytes = (memoryGb: number | null) => (memoryGb && memoryGb < 1e6 && Math.round(memoryGb)) || null;

/** The catalogue without any user's aliases. */
export const BUILT_IN_CATALOGUE = new Catalogue();
