/** Reads what the metrics say of each host at one time. A poll and each step of the past are read in this one way. */
import type { GpuError } from '../../model/cluster.ts';
import { amount, count, type Fields, identifier, MAX_COUNT, text } from '../../model/values.ts';
import type { Series } from './api.ts';
import { DCGM, EXPORTERS, type Exporter, MODEL_LABELS } from './exporters.ts';
import type { Queries } from './queries.ts';

/** The number of GPUs of each model. A model that has no name is under null. */
export type Models = Map<string | null, number>;

export interface Fault {
  status: string;
  cause: string;
  /** The GPU in words, as in `GPU 3 (GPU-5f2c)`. */
  gpu: string;
}

export interface Host {
  /** This is empty for a host that shows no GPU. */
  models: Models;
  /** How many of its GPUs say how much they are used, and how many of those are busy. */
  measured: number;
  busy: number | null;
  faults: Fault[];
  errors: GpuError[];
}

export const silentHost = (): Host => ({ models: new Map(), measured: 0, busy: null, faults: [], errors: [] });

/** Each host under its name. The GPUs whose series name no host are under null. */
export type Hosts = Map<string | null, Host>;

export type Answers = Record<'counts' | 'measured' | 'busy' | 'faults' | 'xids', Series[]>;

/** How far the queries of use and of errors look back from the time that is asked for. */
interface Windows {
  useMs?: number;
  errorsMs: number;
}

/** Returns null if the server knows of no GPU. */
export async function askAll(
  ask: (query: string) => Promise<Series[]>,
  queries: Queries,
  { useMs, errorsMs }: Windows,
): Promise<Answers | null> {
  const counts = await ask(queries.counts());
  if (counts.length === 0) return null;
  // One query at a time leaves the server to its other users.
  return {
    counts,
    measured: await ask(queries.measured()),
    busy: await ask(queries.busy(useMs)),
    faults: await ask(queries.faults()),
    xids: await ask(queries.xids(errorsMs)),
  };
}

export const hostNameOf = (labels: Fields, hostLabels: string[]): string | null =>
  identifier(firstLabel(labels, hostLabels));

function firstLabel(labels: Fields, names: string[]): unknown {
  for (const name of names) if (labels[name]) return labels[name];
  return undefined;
}

/**
 * A host has two series while its label changes from one spelling to the other. They tell of the same GPUs, so the
 * larger value counts, and they are never added up.
 */
export function hostsAt(answers: Partial<Answers>, step: number, hostLabels: string[]): Hosts {
  const hosts: Hosts = new Map();
  function each(list: Series[] | undefined, take: (host: Host, value: number, labels: Fields) => void): void {
    for (const { labels, values } of list ?? []) {
      const value = amount(values[step], MAX_COUNT);
      if (value === null) continue;
      const name = hostNameOf(labels, hostLabels);
      const host = hosts.get(name) ?? silentHost();
      hosts.set(name, host);
      take(host, value, labels);
    }
  }

  each(answers.counts, ({ models }, value, labels) => {
    const model = text(firstLabel(labels, MODEL_LABELS));
    if (count(value)) models.set(model, Math.max(value, models.get(model) ?? 0));
  });
  each(answers.measured, (host, value) => {
    host.measured = Math.max(value, host.measured);
  });
  each(answers.busy, (host, value) => {
    host.busy = Math.max(value, host.busy ?? 0);
  });
  each(answers.faults, ({ faults }, _value, labels) => {
    const exporter = EXPORTERS.find(({ fault }) => fault.status === labels.fault);
    if (exporter) faults.push({ ...exporter.fault, gpu: describeGpu(labels, exporter) });
  });
  each(answers.xids, ({ errors }, value, labels) => {
    const code = count(value);
    const gpu_index = count(labels[DCGM.indexLabel]);
    const gpu_id = identifier(labels[DCGM.idLabel]) ?? identifier(gpu_index);
    if (code && gpu_id) errors.push({ gpu_id, gpu_index, code });
  });
  return hosts;
}

function describeGpu(labels: Fields, { idLabel, indexLabel }: Exporter): string {
  const index = text(labels[indexLabel]);
  const id = text(labels[idLabel]);
  return index && id ? `GPU ${index} (${id})` : `GPU ${index ?? id ?? 'of unknown id'}`;
}
