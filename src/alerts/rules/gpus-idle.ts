/** The rule `gpus_idle`. Its subject is a cluster, so any number of idle nodes make one alert. */
import { identityOf, type Labels, type Report } from '../../model/alert.ts';
import { DAY_MS, formatDuration, HOUR_MS, MINUTE_MS } from '../../model/duration.ts';
import { counted, decimal, money } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { interval, labelledFilters, type Row, select } from '../../queries/select.ts';
import { currencyCode } from '../../settings/currency.ts';
import { duration, wholeNumber } from '../../settings/fields.ts';
import type { Filters } from '../../settings/filters.ts';
import { defineRule, type Evaluation, type EvaluationContext } from '../rule.ts';
import { evaluateThroughRenames, itemOf, labelsOf, subjectNamer } from './cluster-subjects.ts';
import { sinceText } from './wording.ts';

type IdleRow = Row<'idle_gpus'>;

const DEFAULT_FOR_MS = 2 * HOUR_MS;
/** Prices take far longer to read than use, so the report of an alert that goes on is renewed only this often. */
const RENEW_AFTER_MS = 5 * MINUTE_MS;
const MAX_NAMES_IN_TEXT = 5;
const MAX_REPLICAS_IN_FACTS = 100;

const hasDoubled = (gpus: number, earlierGpus: number) => gpus >= 2 * earlierGpus;

export const gpusIdle = defineRule({
  watches: 'clusters',
  settings: {
    for: duration(0, 365 * DAY_MS)
      .prefault(formatDuration(DEFAULT_FOR_MS))
      .describe('How long a GPU must have been unused to count as idle.'),
    min_gpus: wholeNumber(1, 1e6).prefault(1).describe('Fires when a cluster has this many idle GPUs.'),
    currency: currencyCode.optional().describe('The currency of the cost. The default is the top-level one.'),
  },
  condition(settings, filters) {
    const finder = new IdleFinder(settings.for, settings.min_gpus, settings.currency);
    return {
      defaultForMs: DEFAULT_FOR_MS,
      looksBack: true,
      description: settings.min_gpus === 1 ? 'a GPU is unused' : `${counted(settings.min_gpus, 'GPU')} are unused`,
      noun: 'cluster',
      absentText: 'has no idle GPUs any more.',
      titles: { firing: 'Idle GPUs', changed: 'More idle GPUs', resolved: 'No longer idle' },
      isSignificantChange: hasDoubled,
      evaluate: (context) => evaluateThroughRenames(context, filters, (chosen) => finder.evaluate(context, chosen)),
    };
  },
});

class IdleFinder {
  readonly #forMs: number;
  readonly #minGpus: number;
  readonly #currency: string;
  /** The latest report on each cluster that meets the rule, with the time at which it was made. */
  readonly #reports = new Map<string, { report: Report; gpus: number; at: Date }>();

  constructor(forMs: number, minGpus: number, currency: string) {
    this.#forMs = forMs;
    this.#minGpus = minGpus;
    this.#currency = currency;
  }

  async evaluate(context: EvaluationContext, filters: Filters): Promise<Evaluation[]> {
    const { db, now } = context;
    const question = { ...labelledFilters(filters), idle_for: interval(this.#forMs) };
    const ask = async (in_currency: string | null) =>
      byCluster(await select(db, 'idle_gpus', { ...question, in_currency }));
    this.#forgetOldReports(now);

    let clusters = await ask(null);
    if (clusters.some((cluster) => this.#needsReport(cluster, context))) {
      clusters = await ask(this.#currency);
      for (const cluster of clusters.filter(({ gpus }) => gpus >= this.#minGpus)) {
        const report = reportOn(cluster, this.#currency, now);
        this.#reports.set(identityOf(cluster.labels), { report, gpus: cluster.gpus, at: now });
      }
    }
    const nameOf = subjectNamer(clusters.flatMap(({ rows }) => rows));
    return clusters.map((cluster) => ({
      ...this.#judge(cluster),
      labels: cluster.labels,
      name: nameOf(cluster.labels),
    }));
  }

  #forgetOldReports(now: Date): void {
    // The clock may have stepped back.
    for (const [key, { at }] of this.#reports) if (Math.abs(+now - +at) >= RENEW_AFTER_MS) this.#reports.delete(key);
  }

  #needsReport({ labels, gpus }: IdleCluster, { isFollowed }: EvaluationContext): boolean {
    const last = this.#reports.get(identityOf(labels));
    return gpus >= this.#minGpus && (!last || !isFollowed(labels) || hasDoubled(gpus, last.gpus));
  }

  #judge({ labels, rows, gpus }: IdleCluster): Omit<Evaluation, 'labels' | 'name'> {
    const latest = this.#reports.get(identityOf(labels));
    if (latest && gpus >= this.#minGpus) {
      const idle = withIdleGpus(rows);
      const current = { text: `has ${counted(gpus, 'GPU')} unused, on ${namesOf(idle)}.`, since: earliestIdle(idle) };
      return { ...latest.report, current, isMet: true };
    }
    return {
      isMet: gpus + total(rows, 'undecided_gpus') >= this.#minGpus ? null : false,
      heldBecause: 'The use of some of its GPUs is unknown, or has not been known for long enough.',
      text: `has ${counted(gpus, 'idle GPU')} left.`,
      facts: { ...labels, idle_gpus: gpus },
    };
  }
}

interface IdleCluster {
  labels: Labels;
  rows: IdleRow[];
  gpus: number;
}

type Figure = 'idle_gpus' | 'undecided_gpus' | 'idle_gpu_hours' | 'unpriced_gpu_hours' | 'idle_cost';

const total = (rows: IdleRow[], figure: Figure): number => rows.reduce((sum, row) => sum + (row[figure] ?? 0), 0);

function byCluster(all: IdleRow[]): IdleCluster[] {
  return [...groupBy(all, (row) => identityOf(labelsOf(row))).values()].flatMap((rows) => {
    const [first] = rows;
    return first ? { labels: labelsOf(first), rows, gpus: total(rows, 'idle_gpus') } : [];
  });
}

const withIdleGpus = (rows: IdleRow[]) => rows.filter(({ idle_gpus }) => idle_gpus > 0);

const earliestIdle = (idle: IdleRow[]) =>
  new Date(idle.reduce((earliestMs, row) => Math.min(earliestMs, Number(row.idle_since)), Number.POSITIVE_INFINITY));

function namesOf(idle: IdleRow[]): string {
  const names = idle.slice(0, MAX_NAMES_IN_TEXT).map(({ replica_id }) => replica_id);
  const others = idle.length > names.length ? ` and ${decimal(idle.length - names.length, 0)} more` : '';
  return names.join(', ') + others;
}

function reportOn({ labels, rows, gpus }: IdleCluster, currency: string, now: Date): Report {
  const idle = withIdleGpus(rows);
  const since = earliestIdle(idle);
  const isSinceOfAll = idle.every(({ idle_since }) => Number(idle_since) === +since);
  const gpuHours = total(idle, 'idle_gpu_hours');
  const unpricedHours = total(idle, 'unpriced_gpu_hours');
  const cost = idle.some(({ idle_cost }) => idle_cost !== null) ? Number(total(idle, 'idle_cost').toFixed(2)) : null;

  const what = `has had ${counted(gpus, 'GPU')} unused${isSinceOfAll ? '' : ', some'}${sinceText(since, now)}`;
  const price =
    cost === null
      ? `whose price in ${currency} is not known`
      : `which cost ${unpricedHours > 0 ? 'at least ' : ''}${money(cost, currency)}`;
  return {
    text: `${what}. That is ${decimal(gpuHours, 1)} GPU-hours, ${price}. They are on ${namesOf(idle)}.`,
    facts: {
      ...labels,
      idle_gpus: gpus,
      idle_since: since,
      idle_gpu_hours: gpuHours,
      idle_cost: cost,
      currency,
      unpriced_gpu_hours: unpricedHours,
      replica_count: idle.length,
      replicas: idle.slice(0, MAX_REPLICAS_IN_FACTS).map(factsOf),
    },
    items: idle.map(itemOf),
    level: gpus,
  };
}

function factsOf({ replica_id, gpu, gpu_count, idle_gpus, idle_since, idle_cost }: IdleRow) {
  return { replica_id, gpu, gpu_count, idle_gpus, idle_since, idle_cost };
}
