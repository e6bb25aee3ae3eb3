/** The terms on which clusters are rented. Spend and claims are worked out from them. */
import { DateTime } from 'luxon';
import * as z from 'zod';
import { UsageError } from '../model/errors.ts';
import { resolveTimeZone } from '../model/time-zone.ts';
import { currencyCode } from './currency.ts';
import { accepting, choice, duration, list, named, numeric, section, wholeNumber, word } from './fields.ts';
import { filtersOf, filtersSchema } from './filters.ts';

/** Takes `99.5`, `"99.5"` and `99.5%` alike. */
const withoutSign = (value: unknown) => (typeof value === 'string' ? value.replace(/\s*%$/, '') : value);
const percentage = numeric(z.number().min(0).max(100));

/** No SLA has a step this low. It would be a ratio, or a credit that was written in the place of its uptime. */
const LOWEST_STEP = 30;

const credits = accepting(
  z.record(z.string(), z.preprocess(withoutSign, percentage)).transform((steps, context) => {
    const sorted = Object.entries(steps)
      .map(([below, percent]) => ({ below: percentage.safeParse(withoutSign(below)).data ?? Number.NaN, percent }))
      .sort((a, b) => b.below - a.below);
    if (sorted.length === 0 || sorted.some(({ below }) => !(below > LOWEST_STEP))) {
      context.addIssue('must give percentages of uptime, each with its credit, as in { 99.5: 10, 99: 30 }.');
    } else if (sorted.every(({ percent }) => percent <= 1)) {
      context.addIssue('must give each credit as a percentage of the bill: 10, and not 0.1.');
    } else if (sorted.some(({ percent }, index) => percent < (sorted[index - 1]?.percent ?? 0))) {
      context.addIssue(
        'gives less for a lower uptime. Write each uptime first and then its credit, as in { 99.5: 10 }.',
      );
    }
    return sorted;
  }),
  () => ({ type: 'object', additionalProperties: { type: ['number', 'string'] } }),
).describe('Below each uptime, this percentage of the bill is credited, as in { 99.5: 10, 99: 30 }.');

const timeZone = word.transform((name, context) => {
  try {
    return resolveTimeZone(name);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    context.addIssue(error.message);
    return z.NEVER;
  }
});

const sla = section({
  per: choice(['replica', 'cluster'])
    .prefault('replica')
    .describe("Whose uptime counts. A cluster pools its replicas' time."),
  credits,
  min_outage: duration(0).prefault('0s').describe('Shorter outages do not count.'),
  exclude: list(
    section({
      since: word.describe('When the window begins, as in 2026-11-03T02:00.'),
      until: word.describe('When it ends.'),
      reason: word.optional().describe('Why it does not count.'),
    }),
  )
    .optional()
    .describe("Windows that do not count, in the contract's time zone."),
});

const contract = section({
  ...Object.fromEntries(filtersOf('clusters').map(({ name, schema }) => [name, schema])),
  price_per_gpu_hour: numeric(z.number().positive().max(1e6)).describe('What one GPU costs for one hour.'),
  currency: currencyCode.optional().describe('The currency of the price. The default is the top-level currency.'),
  committed_gpus: wholeNumber(1, 1e7).optional().describe('So many GPUs are paid for all the time, listed or not.'),
  since: word.optional().describe("When it begins, in the contract's time zone."),
  until: word.optional().describe("When it ends, in the contract's time zone. A date means the start of that day."),
  time_zone: timeZone.prefault('UTC').describe("The time zone of the contract's months and dates."),
  provider: word.optional().describe('Who is paid, and whom a claim is addressed to.'),
  customer: word.optional().describe('Who makes the claim.'),
  reference: word.optional().describe('The number of the order or the account.'),
  sla: sla.optional().describe('The promise of uptime, from which a credit is worked out.'),
}).transform((settings, context) => {
  const { price_per_gpu_hour, currency, committed_gpus, time_zone, provider, customer, reference } = settings;
  function edge(name: 'since' | 'until'): Date | undefined {
    const text = settings[name];
    const time = text === undefined ? undefined : timeIn(time_zone, text);
    const message = 'must be a date such as 2026-11-16 or 2026-11-16T09:00.';
    if (time && Number.isNaN(+time)) context.addIssue({ code: 'custom', path: [name], message });
    return time;
  }
  const period = { since: edge('since'), until: edge('until') };
  if (period.since && period.until && period.since >= period.until)
    context.addIssue({ code: 'custom', path: ['until'], message: 'must be later than since.' });

  const exclude = (settings.sla?.exclude ?? []).map(({ reason, ...times }, index) => {
    const since = timeIn(time_zone, times.since);
    const until = timeIn(time_zone, times.until);
    const message = 'needs a since and a later until, each a date such as 2026-11-03 or 2026-11-03T02:00.';
    if (!(since < until)) context.addIssue({ code: 'custom', path: ['sla', 'exclude', index], message });
    return { since, until, reason };
  });
  const terms = { price_per_gpu_hour, currency, committed_gpus, ...period, time_zone, provider, customer, reference };
  return { ...terms, filters: filtersSchema.parse(settings), sla: settings.sla && { ...settings.sla, exclude } };
});

/** The date is invalid if the text is none. A bare time of day would otherwise be taken for today's. */
const timeIn = (zone: string, text: string): Date =>
  DateTime.fromISO(/^\d{4}-/.test(text) ? text.replace(' ', 'T') : '', { zone }).toJSDate();

export const contractsSchema = named(contract)
  .nullish()
  .describe('The terms on which you rent clusters, under names of your choosing.');

export type Contract = z.output<typeof contract> & { name: string; currency: string };

/**
 * Returns nothing for settings with no key `contracts`, which leave the stored contracts in force. `writtenNames` gives
 * their order in the file, as an object puts names such as 2026 first.
 */
export function listContracts(
  file: { contracts?: z.output<typeof contractsSchema>; currency: string },
  writtenNames: string[] = [],
): Contract[] | undefined {
  if (file.contracts === undefined) return undefined;
  return Object.entries(file.contracts ?? {})
    .map(([name, terms]) => ({ ...terms, name, currency: terms.currency ?? file.currency }))
    .toSorted((a, b) => writtenNames.indexOf(a.name) - writtenNames.indexOf(b.name));
}

/** Reads one contract whose terms are written as in the settings. */
export const parseContract = (name: string, currency: string, terms: unknown): Contract => ({
  ...contract.parse(terms),
  name,
  currency,
});
