/** Asks PromQL of Prometheus, or of any server that has its API. An answer is either whole or an error. */
import { explanationIn } from '../../http/explanation.ts';
import type { Http, RequestOptions } from '../../http/http.ts';
import { StatusError } from '../../http/status-error.ts';
import { SECOND_MS } from '../../model/duration.ts';
import { PollError } from '../../model/errors.ts';
import { type Fields, fields, isFields } from '../../model/values.ts';
import { requireList } from '../answers.ts';

export interface Series {
  labels: Fields;
  /** It has a value for each step that was asked for, and NaN where there is none. */
  values: Float64Array;
}

/** So many times, the first at `startMs`. */
export interface Steps {
  startMs: number;
  stepMs: number;
  count: number;
}

/**
 * Thanos and VictoriaMetrics would otherwise answer with what some of their stores have, and the latter would move the
 * steps of a long range to suit its cache. Each server ignores the others' parameters.
 */
const EXACT_ANSWER = { partial_response: 'false', deny_partial_response: '1', nocache: '1' };

const unixTime = (timeMs: number) => String(timeMs / SECOND_MS);

export class PrometheusApi {
  readonly #http: Http;
  readonly #options: RequestOptions;

  constructor(http: Http, options: RequestOptions) {
    this.#http = http;
    this.#options = { ...options, isDiscardedAfterUse: true };
  }

  /** Returns series of one step. */
  async instant(query: string, timeMs: number): Promise<Series[]> {
    const result = await this.#ask('/api/v1/query', { query, time: unixTime(timeMs) });
    return result.map(({ labels, value }) => ({ labels, values: Float64Array.of(readSample(value).value) }));
  }

  async range(query: string, { startMs, stepMs, count }: Steps): Promise<Series[]> {
    const times = { start: unixTime(startMs), end: unixTime(startMs + (count - 1) * stepMs), step: unixTime(stepMs) };
    const result = await this.#ask('/api/v1/query_range', { query, ...times });
    return result.map(({ labels, samples }) => {
      if (!Array.isArray(samples)) throw malformed();
      const values = new Float64Array(count).fill(Number.NaN);
      for (const sample of samples) {
        const { timeMs, value } = readSample(sample);
        values[Math.round((timeMs - startMs) / stepMs)] = value;
      }
      return { labels, values };
    });
  }

  async #ask(path: string, parameters: Record<string, string>) {
    const answer = fields(
      await this.#http.getJson(path, { ...this.#options, form: { ...parameters, ...EXACT_ANSWER } }),
    );
    const result = requireList(fields(answer.data).result, answer, `The answer of ${path}`);
    if (answer.status !== 'success') throw malformed();
    const warnings = [answer.warnings ?? []].flat();
    if (answer.isPartial === true || warnings.length > 0) {
      const why = explanationIn({ message: warnings });
      throw new PollError('incomplete', `${path} gave only a partial answer${why}. Nothing is made of it.`);
    }
    return result.map((series) => {
      const { metric, value, values } = fields(series);
      if (!isFields(metric)) throw malformed();
      return { labels: metric, value, samples: values };
    });
  }
}

/** A series that was passed over could be the one that tells of a fault. */
const malformed = () =>
  new PollError('bad_response', 'The answer is not in the form that Prometheus gives. Check base_url.');

function readSample(sample: unknown): { timeMs: number; value: number } {
  if (!Array.isArray(sample) || typeof sample[0] !== 'number' || typeof sample[1] !== 'string') throw malformed();
  return { timeMs: sample[0] * SECOND_MS, value: Number.parseFloat(sample[1]) };
}

/** Tells whether a shorter range might have been answered. Servers say that they would load too much with 422. */
export function isTooMuch(error: unknown): boolean {
  if (error instanceof StatusError) return error.status === 422 || /time(d )?out|deadline/i.test(error.explanation);
  return error instanceof PollError && (error.kind === 'too_large' || error.kind === 'timeout');
}
