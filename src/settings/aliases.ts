import { z } from 'zod';
import { section, word } from './fields.ts';

const MAX_ALIASES = 1000;

const aliasesOf = (example: string) =>
  z
    .record(z.string(), word)
    .refine((aliases) => Object.keys(aliases).length <= MAX_ALIASES, `has more than ${MAX_ALIASES} aliases.`)
    .nullish()
    .transform((aliases) => aliases ?? undefined)
    .describe(`Each of your own names, with the name that it stands for, as in "${example}".`);

export const aliasesSchema = section({
  gpus: aliasesOf('big-hopper: H100 80GB SXM'),
  providers: aliasesOf('Acme Cloud Inc: acme'),
})
  .nullish()
  .transform((aliases) => ({ gpus: aliases?.gpus, providers: aliases?.providers }))
  .describe('Names for GPUs and providers that the built-in catalogues lack.');
