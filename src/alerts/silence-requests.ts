/** Turns a page's request to silence an alert into a silence, or into the command that makes the same one. */
import * as z from 'zod';
import type { Labels } from '../model/alert.ts';
import { UsageError } from '../model/errors.ts';
import { shellWord } from '../model/format.ts';
import type { Fields } from '../model/values.ts';
import { choice, NAME, plainMessage } from '../settings/fields.ts';
import { type Silence, silenceFields } from './silences.ts';

const json = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue('must be JSON.');
    return z.NEVER;
  }
});

const requestSchema = z.object({
  rule: z.string().regex(NAME, 'must be the name of a rule.'),
  labels: json.pipe(silenceFields.labels),
  scope: choice(['alert', 'cluster', 'source']).default('alert'),
  for: silenceFields.for,
  reason: silenceFields.reason,
});

export interface SilenceRequest {
  silence: Silence;
  durationMs: number;
  /** The command line that makes the same silence, quoted for a POSIX shell. */
  command: string;
}

/**
 * Reads a form that has an alert's `rule` and its `labels` as JSON, with `for` and perhaps `reason`. Its `scope` says whether to
 * silence that alert alone, or all the alerts of that rule in its cluster or in its source.
 */
export function readSilenceRequest(form: Fields): SilenceRequest {
  const filled = Object.fromEntries(Object.entries(form).filter(([, value]) => value !== ''));
  const { data, error } = requestSchema.safeParse({ for: '', ...filled }, { error: plainMessage });
  if (error) throw new UsageError(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join(' '));

  const labels = labelsToMatch(data.labels, data.scope);
  if (!labels) throw new UsageError(`These labels name no ${data.scope}.`);
  const words = [
    ...['--rules', data.rule],
    ...Object.entries(labels).flatMap(([name, value]) => (value === undefined ? [] : ['--label', `${name}=${value}`])),
    ...['--for', String(form.for).trim()],
    ...(data.reason ? ['--reason', data.reason] : []),
  ];
  return {
    silence: { rules: [data.rule], filters: {}, labels, reason: data.reason ?? null },
    durationMs: data.for,
    command: `gpuledger silence ${words.map(shellWord).join(' ')}`,
  };
}

export const endSilenceCommand = (id: number): string => `gpuledger silence end ${id}`;

/** A cluster's name and a replica's node are left out, so that the silence lasts through a rename or a move. */
function labelsToMatch(labels: Labels, scope: 'alert' | 'cluster' | 'source'): Labels | undefined {
  const { source, feed, cluster_id, replica_id, gpu, market } = labels;
  if (!source) return scope === 'alert' && gpu && market ? { gpu, market } : undefined;
  if (scope === 'source') return { source };
  if (scope === 'cluster') return cluster_id ? { source, cluster_id } : undefined;
  // The empty id keeps the silence of a feed from covering the alerts on its clusters.
  return { source, feed, cluster_id: cluster_id ?? '', replica_id };
}
