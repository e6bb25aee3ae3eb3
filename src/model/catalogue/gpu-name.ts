/** The grammar of a GPU's name. It takes a name apart, and knows no models. */

export interface NameParts {
  /** What is left when the other parts and the brand are taken out, as it was written. */
  model: string;
  memoryGb: number | null;
  formFactor: string | null;
  /** The 8 of `8x H100`. */
  count: number | null;
  /** Which part of one GPU it is, such as `1/8`, `1g.5gb` or `4Q`. It is empty where the name does not say which. */
  slice: string | null;
}

const BRAND = /\b(?:nvidia|geforce|tesla|quadro|amd|instinct|radeon|intel|habana)(?![a-z])|^quadro(?=rtx)/gi;
const MEMORY = /(?<![\w.])(\d{1,6}(?:\.\d+)?) ?(gi?b?|mi?b)\b/i;
/** The generation of SXM follows from the model, so it would only split equal GPUs. HGX and DGX boards are SXM. */
const FORM_FACTOR = /(?<![a-z]{2})(sxm(?: ?\d(?! ?g))?|pci-?e|pci express|nvl|oam)\b(?: ?gen ?\d)?|\b([hd]gx)\b/i;
const COUNT =
  /^(?:gpu[ -])?(\d{1,4}) ?[x×*](?=[ -]|[a-z]+ ?\d)|(?:[ -]|(?<=\d))[x×] ?(\d{1,3})(?=\s*(?:$|\())| (\d{1,2})[x×]$/i;

const MIG_PROFILE = /\b(\d+g\.\d+gb)\b/i;
const FRACTION = /(?<![\w/])(\d{1,2} ?\/ ?\d{1,2})(?![\w/])(?: ?[x×]\b)?|^(0\.\d+) ?[x×]/i;
/** As in `A10-4Q`: the gigabytes of the virtual GPU, and a letter for what it is licensed for. */
const VGPU_PROFILE = /(?<=\S)(?: +|-)(?:\d-)?(\d{1,2}[qcba])$/i;
const SLICE_WORD = /\b(?:mig|vgpu|slice|shared|fractional)\b/gi;

export function parseGpuName(name: string): NameParts {
  let rest = name.normalize('NFKC').replaceAll('_', ' ').replace(BRAND, ' ').trim();

  /** Takes the first match out of the name, and returns the groups that matched. */
  function take(pattern: RegExp): string[] {
    const groups = pattern.exec(rest)?.slice(1) ?? [];
    rest = rest.replace(pattern, ' ').trim();
    return groups.filter(Boolean);
  }

  const isCalledSlice = rest.search(SLICE_WORD) >= 0;
  rest = rest.replace(SLICE_WORD, ' ').trim();
  const [profile] = take(MIG_PROFILE);
  const [fraction] = take(FRACTION);
  const [virtual] = take(VGPU_PROFILE);
  const [count] = take(COUNT);
  const [memory, unit] = take(MEMORY);
  const [formFactor] = take(FORM_FACTOR);

  const [part = 0, whole = 1] = fraction?.split('/').map(Number) ?? [];
  const slice = profile?.toLowerCase() ?? virtual?.toUpperCase() ?? sliceOfShare(part / whole);
  return {
    model: tidy(rest),
    memoryGb: (unit?.toLowerCase().startsWith('m') ? Number(memory) / 1024 : Number(memory)) || null,
    formFactor: formFactor ? parseFormFactor(formFactor) : null,
    count: Number(count) || null,
    slice: slice ?? (isCalledSlice ? '' : null),
  };
}

/** Removes the brackets and dashes that the other parts have left behind. */
const tidy = (rest: string) =>
  rest
    .replace(/[([][\s,-]*[)\]]|(?<=^|\s)[,-]+|[,-]+(?=\s|$)/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

export function parseFormFactor(text: string): string {
  const word = text.trim().toUpperCase();
  if (/^(SXM ?\d*|[HD]GX)$/.test(word)) return 'SXM';
  return /^PCI[ -]?E/.test(word) ? 'PCIe' : word;
}

const MAX_DENOMINATOR = 64;

/** A share of one GPU as a fraction, so that `0.125` and `1/8` are one slice. It is null unless it is a true part. */
export function sliceOfShare(share: number): string | null {
  if (!(share > 0 && share < 1)) return null;
  for (let whole = 2; whole <= MAX_DENOMINATOR; whole++) {
    const part = Math.round(share * whole);
    if (part > 0 && part < whole && Math.abs(part / whole - share) < 0.004) return `${part}/${whole}`;
  }
  return `1/${Math.round(1 / share)}`;
}

/** The memory of a slice, where that follows from its name and the memory of the whole GPU. */
export function memoryOfSlice(slice: string, wholeGb: number | null): number | null {
  const [, part, whole] = /^(\d+)\/(\d+)$/.exec(slice) ?? [];
  if (whole) return wholeGb && (wholeGb * Number(part)) / Number(whole);
  return Number(/(\d+)(gb|[QCBA])$/.exec(slice)?.[1]) || null;
}

export function labelOf(model: string, memoryGb: number | null, formFactor: string | null): string {
  return [model, memoryGb && `${memoryGb}GB`, formFactor].filter(Boolean).join(' ');
}
