/**
 * Writes gauges in Prometheus's text format, within the limits of one scrape. prom-client is not used for these, because
 * it takes two series for one if a label's value has a comma and a colon in the right places, and ours are anybody's text.
 */
import { MAX_BYTES_PER_METRIC, MAX_SERIES_PER_METRIC } from '../limits.ts';

export const CONTENT_TYPE = 'text/plain; version=0.0.4; charset=utf-8';

/** A label with no value is left out, as Prometheus would drop it. */
export type Labels = Record<string, string | null | undefined>;

const escaped = (text: string) => text.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n');

class Gauge {
  readonly name: string;
  readonly #lines: string[];
  #seriesLeft = MAX_SERIES_PER_METRIC;
  #bytesLeft = MAX_BYTES_PER_METRIC;
  leftOut = 0;

  constructor(name: string, help: string) {
    this.name = `gpuledger_${name}`;
    this.#lines = [`# HELP ${this.name} ${help}\n`, `# TYPE ${this.name} gauge\n`];
  }

  /** An unknown value has no series. The first series to be added are the ones that a limit keeps. */
  add(labels: Labels, value: number | null): void {
    if (value === null) return;
    const pairs = Object.entries(labels).flatMap(([name, text]) => (text ? `${name}="${escaped(text)}"` : []));
    const line = `${this.name}{${pairs.join(',')}} ${value}\n`;
    this.#seriesLeft--;
    this.#bytesLeft -= Buffer.byteLength(line);
    if (this.#seriesLeft < 0 || this.#bytesLeft < 0) this.leftOut++;
    else this.#lines.push(line);
  }

  text(): string {
    return this.#lines.join('');
  }
}

export class Exposition {
  readonly #gauges: Gauge[] = [];

  gauge(name: string, help: string): Gauge {
    const gauge = new Gauge(name, help);
    this.#gauges.push(gauge);
    return gauge;
  }

  text(): string {
    const leftOut = new Gauge('series_left_out', 'Series of a metric that were past the limits of one scrape.');
    for (const gauge of this.#gauges) leftOut.add({ metric: gauge.name }, gauge.leftOut);
    return [...this.#gauges, leftOut].map((gauge) => gauge.text()).join('');
  }
}
