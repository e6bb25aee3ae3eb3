/** The parts of the settings file that a command can read alone, with no source, no key and no collector's code. */
import * as z from 'zod';
import type { Aliases } from '../model/catalogue/catalogue.ts';
import { type Contract, contractsSchema, listContracts } from './contracts.ts';
import { currencyCode, DEFAULT_CURRENCY } from './currency.ts';
import type { Variables } from './environment.ts';
import { section, word } from './fields.ts';
import { findSettingsFile, parseSettings, readSettingsFile, writtenNames } from './file.ts';

export const currencySetting = currencyCode
  .prefault(DEFAULT_CURRENCY)
  .describe('The currency in which offers are compared and the limits of alerts are given. --currency overrides it.');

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

/** Reads some settings of the file, and checks none of its others. Returns nothing if there is no file. */
function loadOnly<Shape extends z.ZodRawShape>(shape: Shape, chosenPath: string | undefined, variables: Variables) {
  const path = findSettingsFile(chosenPath, variables);
  return path ? parseSettings(z.object(shape), readSettingsFile(path), path) : undefined;
}

/** Reads the currency alone, for the commands that rank offers. */
export const loadCurrency = (chosenPath: string | undefined, variables: Variables): string =>
  loadOnly({ currency: currencySetting }, chosenPath, variables)?.currency ?? DEFAULT_CURRENCY;

/** Reads the contracts alone. A claim needs no source and no key, as it may be on imported history. */
export function loadContracts(chosenPath: string | undefined, variables: Variables): Contract[] | undefined {
  const path = findSettingsFile(chosenPath, variables);
  const file = loadOnly({ currency: currencySetting, contracts: contractsSchema }, path, variables);
  return path && file ? listContracts(file, writtenNames(path, 'contracts')) : undefined;
}

/** The ledger keeps these parts of the settings. One that is not given stays as it is stored. */
export interface KeptSettings {
  aliases?: Aliases | undefined;
  contracts?: Contract[] | undefined;
}

/** Reads those alone, for the commands that write but need no source and no key. */
export const loadKeptSettings = (chosenPath: string | undefined, variables: Variables): KeptSettings => ({
  aliases: loadOnly({ aliases: aliasesSchema }, chosenPath, variables)?.aliases,
  contracts: loadContracts(chosenPath, variables),
});
