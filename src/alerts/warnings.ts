import type { Source } from '../collectors/source.ts';
import type { Database } from '../database/connect.ts';
import { suggestion } from '../model/spelling.ts';
import { feedStatus } from '../queries/feeds.ts';
import { unknownNames } from '../queries/names.ts';
import { DEFAULT_CURRENCY } from '../settings/currency.ts';
import { type Evaluation, isSourceWanted, type Rule, watchedSources } from './rule.ts';

/** Says why a rule cannot fire, as far as the settings alone show it. */
export function warningsFromSettings(rule: Rule, sources: Source[]): string[] {
  const watched = watchedSources(rule, sources).map(({ name }) => name);
  if (watched.length === 0) return [`No source lists ${rule.watches}.`];
  const unknown =
    rule.filters.sources?.filter((name) => !watched.some((source) => isSourceWanted({ sources: [name] }, source))) ??
    [];
  return [
    ...unknown.map((name) => `It watches no source "${name}". ${suggestion(name, watched)}`),
    ...describesWarnings(rule, sources),
  ];
}

/** What a describing source sees is told of the described one, which a filter on the first would leave out. */
function describesWarnings({ watches, filters }: Rule, sources: Source[]): string[] {
  if (watches !== 'clusters') return [];
  return sources.flatMap(({ name, describes }) =>
    describes && isSourceWanted(filters, name) && !isSourceWanted(filters, describes)
      ? `"${name}" describes the nodes of "${describes}". Name that in sources.`
      : [],
  );
}

/** Nearly all offers are in the default currency, so a limit in any other needs exchange rates. */
export function rateWarnings({ limitCurrency }: Rule, sources: Source[]): string[] {
  const hasRates = watchedSources({ watches: 'rates' }, sources).length > 0;
  if (hasRates || !limitCurrency || limitCurrency === DEFAULT_CURRENCY) return [];
  return [
    `Its limit is in ${limitCurrency}, and no source brings exchange rates, so it leaves out every offer in another ` +
      'currency. Add a source of type ecb.',
  ];
}

/** Says what one check of a rule left out. While it sees no price at all, only the settings can show that. */
export function checkWarnings(rule: Rule, sources: Source[], evaluations: Evaluation[]): string[] {
  const found = new Set(evaluations.flatMap(({ warnings }) => warnings ?? []));
  const sawPrice = found.size > 0 || evaluations.some(({ level }) => level !== undefined);
  return sawPrice ? [...found].sort() : rateWarnings(rule, sources);
}

/**
 * Says also which of the rule's names the ledger has never seen. Returns null while a feed that could list them
 * has yet to be read.
 */
export async function ruleWarnings(db: Database, rule: Rule, sources: Source[]): Promise<string[] | null> {
  const warnings = warningsFromSettings(rule, sources);
  if (warnings.length > 0 || !rule.watches) return warnings;
  const feeds = (await feedStatus(db)).filter(({ kind }) => kind === rule.watches);
  if (feeds.length === 0 || feeds.some(({ last_poll_at }) => !last_poll_at)) return null;
  return unknownNames(db, [rule.watches], { ...rule.filters, sources: undefined });
}

export const warningText = (rule: Rule, warning: string): string => `The rule ${rule.name} may never fire. ${warning}`;
