/**
 * Writes the PromQL. A query is made of the settings alone, and never of anything that an answer has said.
 *
 * The server adds the GPUs up by host, so that answers stay small. Every query first reduces the series to one for each
 * GPU, as a GPU has one for each slice, for each job that has run on it, and for each Prometheus that scrapes it.
 */
import { HOUR_MS, SECOND_MS } from '../../model/duration.ts';
import { DCGM, EXPORTERS, type Exporter, HOST_LABELS, MODEL_LABELS, XID_METRIC } from './exporters.ts';
import { type PrometheusSettings, STEP_MS } from './settings.ts';

/** A GPU is busy from this share of full use. */
const BUSY_PERCENT = 5;
/** dcgm-exporter renews its values this often. */
const SAMPLE_SPACING_MS = 30 * SECOND_MS;
const LONGEST_MEAN_MS = HOUR_MS;

const seconds = (durationMs: number) => `${Math.ceil(durationMs / SECOND_MS)}s`;
const by = (...labels: string[]) => `by (${[...new Set(labels)].join(', ')})`;
const union = (queries: string[]) => queries.map((query) => `(${query})`).join(' or ');

export class Queries {
  readonly hostLabels: string[];
  readonly #selector: string[];

  constructor({ host_label, selector = [] }: PrometheusSettings) {
    this.hostLabels = host_label ? [host_label] : HOST_LABELS;
    this.#selector = selector;
  }

  /**
   * Counts each host's GPUs of each model, now or over a whole window.
   *
   * The series of a GPU that is gone may be found for some minutes more. So a replaced card would count twice by its id,
   * and one that has moved would count twice by its index. The smaller count is right in both cases.
   */
  counts(windowMs?: number): string {
    const group = [...this.hostLabels, ...MODEL_LABELS];
    const counts = EXPORTERS.flatMap((exporter) => {
      const ways = [
        { label: exporter.idLabel, matcher: `${exporter.idLabel}!~"|0|N/?A"` },
        { label: exporter.indexLabel, matcher: `${exporter.indexLabel}!=""` },
      ];
      return ways.map(({ label, matcher }) => {
        const series = this.#series(exporter.signsOfLife, matcher, ...exporter.wholeGpus);
        const found = windowMs ? `last_over_time(${series}[${seconds(windowMs)}])` : series;
        return tagged(`count ${by(...group)} (group ${by(...group, label)} (${found}))`, 'counted_by', label);
      });
    });
    return `min ${by(...group)} (${union(counts)})`;
  }

  /** Gives the last time in a window at which each host showed a GPU, in seconds. */
  lastSeen(windowMs: number): string {
    const alive = union(EXPORTERS.map(({ signsOfLife }) => this.#series(signsOfLife)));
    const steps = `${seconds(windowMs)}:${seconds(STEP_MS)}`;
    return `max_over_time((group ${by(...this.hostLabels)} (${alive}) * time())[${steps}])`;
  }

  /** Counts each host's GPUs whose use is known. */
  measured(): string {
    return `count ${by(...this.hostLabels)} (${this.#isBusy()})`;
  }

  /** Counts each host's busy GPUs, on average over a window. With none, the server has only one instant to work out. */
  busy(windowMs = 0): string {
    const busy = `sum ${by(...this.hostLabels)} (${this.#isBusy()})`;
    if (windowMs <= SAMPLE_SPACING_MS) return busy;
    const steps = `${seconds(Math.min(windowMs, LONGEST_MEAN_MS))}:${seconds(SAMPLE_SPACING_MS)}`;
    // A host that has only just appeared has no sample at any of those steps.
    return `avg_over_time((${busy})[${steps}]) or ${busy}`;
  }

  /** Lists the broken GPUs, each with the label `fault`, which has its status. */
  faults(): string {
    return union(
      EXPORTERS.map((exporter) => {
        const { metric, value, status } = exporter.fault;
        return tagged(`group ${this.#byGpu(exporter)} (${this.#series(metric)} == ${value})`, 'fault', status);
      }),
    );
  }

  /**
   * Lists the codes that GPUs have shown in a window, as a later code soon hides an earlier one. Newer exporters have a
   * series for each code, and older ones give only the highest. The window is never longer than a step of the past,
   * so that the first polls find no code again that the past has already seen end.
   */
  xids(windowMs: number): string {
    const series = this.#series(XID_METRIC);
    const window = seconds(Math.min(windowMs, STEP_MS));
    return `max ${this.#byGpu(DCGM, 'err_code')} (max_over_time(${series}[${window}]) > 0 or ${series} > 0)`;
  }

  /** Gives 1 or 0 for each GPU whose use is known. A card is busy if one of its slices is. */
  #isBusy(): string {
    const tests = EXPORTERS.flatMap((exporter) =>
      exporter.use.map(({ metric, full }) => {
        const use = `max ${this.#byGpu(exporter)} (${this.#series(metric, ...exporter.wholeGpus)})`;
        // The first comparison drops NaN, and the huge numbers that some versions give for a blank.
        return `(${use} < ${2 * full}) >= bool ${(full * BUSY_PERCENT) / 100}`;
      }),
    );
    return union(tests);
  }

  #byGpu({ idLabel, indexLabel }: Exporter, ...more: string[]): string {
    return by(...this.hostLabels, idLabel, indexLabel, ...more);
  }

  #series(metric: string, ...matchers: string[]): string {
    return `{${[`__name__=~"${metric}"`, ...matchers, ...this.#selector].join(', ')}}`;
  }
}

/** Adds a label to every series of a query. */
const tagged = (query: string, label: string, value: string) =>
  `label_replace(${query}, "${label}", "${value}", "", "")`;
