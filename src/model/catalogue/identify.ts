/** Finds the model that a GPU's name stands for. */
import { squeeze } from '../spelling.ts';
import { parseBuild, sizeFor } from './builds.ts';
import { type NameParts, parseGpuName } from './gpu-name.ts';
import { FILLER_WORDS, GPU_ALIASES, GPU_MODELS, MACHINE_WORDS, QUALIFIERS } from './gpus.ts';

/** This holds what each alias stands for, by the key of its parts. */
export type AliasIndex = Map<string, NameParts>;

export const BUILDS = new Map(Object.entries(GPU_MODELS).map(([model, builds]) => [model, builds.map(parseBuild)]));

const MODELS_BY_SPELLING = new Map([...BUILDS.keys()].map((model) => [squeeze(model), model]));

const wordsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Equal parts have equal keys, in whatever order and spelling the name gave them. */
const keyOf = (parts: Pick<NameParts, 'model'> & Partial<NameParts>) =>
  JSON.stringify([squeeze(parts.model), parts.memoryGb ?? null, parts.formFactor ?? null]);

/** Adds aliases to an index. They win over those in it, and may stand for any name that it knows. */
function extendIndex(index: AliasIndex, aliases: Record<string, string>): AliasIndex {
  const added = Object.entries(aliases).map(([alias, name]): [string, NameParts] => [
    keyOf(parseGpuName(alias)),
    identify(parseGpuName(name), index),
  ]);
  return new Map([...index, ...added]);
}

const BUILT_IN_INDEX = extendIndex(new Map(), GPU_ALIASES);

export const indexAliases = (own: Record<string, string> = {}): AliasIndex => extendIndex(BUILT_IN_INDEX, own);

export const machineWordsIn = (name: string): string[] => MACHINE_WORDS.filter((word) => wordsOf(name).includes(word));

/** Returns the parts with the catalogue's name for the model, or as they came if the catalogue has none. */
export function identify(parts: NameParts, aliases: AliasIndex): NameParts {
  const exact = lookUp(parts, aliases);
  if (exact) return exact;

  const words = wordsOf(parts.model).filter((word) => !FILLER_WORDS.includes(word));
  const qualifiers = words.filter((word) => QUALIFIERS.has(word));
  const plain = words.filter((word) => !QUALIFIERS.has(word)).join(' ');
  // A qualifier may pick another model, as in `RTX 6000 Blackwell`.
  const candidates = [
    ...qualifiers.map((word) => lookUp({ ...parts, model: `${plain} ${word}` }, aliases)),
    lookUpPlain({ ...parts, model: plain }, aliases),
  ];
  return (
    candidates.find((found) => found && qualifiers.every((word) => QUALIFIERS.get(word)?.test(found.model))) ?? parts
  );
}

function lookUpPlain(parts: NameParts, aliases: AliasIndex): NameParts | undefined {
  const found = lookUp(parts, aliases);
  if (found) return found;

  // In `a100-pcie-40` the last number is the memory, although it has no unit.
  const [, model, digits] = /^(.+) (\d+)$/.exec(parts.model) ?? [];
  const sized = model && !parts.memoryGb && lookUp({ ...parts, model, memoryGb: Number(digits) }, aliases);
  return sized && sizeFor(BUILDS.get(sized.model) ?? [], Number(digits)) ? sized : undefined;
}

function lookUp(parts: NameParts, aliases: AliasIndex): NameParts | undefined {
  const { model, memoryGb, formFactor } = parts;
  // An alias may name the memory and the form factor as well as the model. The fullest one that fits is taken.
  const withMemory = memoryGb ? (aliases.get(keyOf(parts)) ?? aliases.get(keyOf({ model, memoryGb }))) : undefined;
  const meant = withMemory ?? aliases.get(keyOf({ model, formFactor })) ?? aliases.get(keyOf({ model }));
  if (!meant) {
    const known = MODELS_BY_SPELLING.get(squeeze(model));
    return known ? { ...parts, model: known } : undefined;
  }
  return {
    model: meant.model,
    memoryGb: withMemory?.memoryGb ?? memoryGb ?? meant.memoryGb,
    formFactor: formFactor ?? meant.formFactor,
    count: parts.count ?? meant.count,
    slice: parts.slice ?? meant.slice,
  };
}
