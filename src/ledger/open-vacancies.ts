import { KeysById } from './keys-by-id.ts';
import type { VacancySpan } from './stored.ts';

export function byLeaving(a: VacancySpan, b: VacancySpan): number {
  return Number(a.started_at) - Number(b.started_at) || ((a.replica_id ?? '') < (b.replica_id ?? '') ? -1 : 1);
}

export const hasLeft = (span: VacancySpan): boolean => span.replica_id !== null && span.replicas_missing > 0;

/** Has the keys of one cluster's open vacancies, so that a small change need not look at them all. */
export class OpenVacancies {
  readonly all = new Set<string>();
  /** These are in the order of their leaving. */
  readonly leavers = new Set<string>();
  readonly standIns = new Set<string>();
  /** These are the stand-ins that are not leavers too. */
  readonly replacements = new KeysById();

  /** Forgets the `keys` that have no span among the `open` ones, and notes those spans. */
  update(keys: string[], open: VacancySpan[]): void {
    const leavers = open.filter(hasLeft).sort(byLeaving);
    const standIns = open.filter((span) => span.is_stand_in);
    keepOnly(this.all, keys, open);
    keepOnly(this.leavers, keys, leavers);
    keepOnly(this.standIns, keys, standIns);
    const isReplacement = (key: string) => this.standIns.has(key) && !this.leavers.has(key);
    for (const key of keys) if (!isReplacement(key)) this.replacements.delete(key);
    for (const { key, replica_id } of open)
      if (replica_id !== null && isReplacement(key)) this.replacements.add(key, replica_id);
  }
}

/** A key that stays keeps its place in the set. */
function keepOnly(set: Set<string>, keys: string[], spans: VacancySpan[]): void {
  const kept = new Set(spans.map(({ key }) => key));
  for (const key of keys) if (!kept.has(key)) set.delete(key);
  for (const key of kept) set.add(key);
}

export function firstKeys(keys: Iterable<string>, count: number, isWanted = (_key: string) => true): string[] {
  const first: string[] = [];
  for (const key of keys) {
    if (first.length >= count) break;
    if (isWanted(key)) first.push(key);
  }
  return first;
}
