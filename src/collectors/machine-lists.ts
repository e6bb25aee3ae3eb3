/** Reads a list of rented machines whole. A machine that a broken reading left out would be taken to have ended. */
import { explanationIn, reportsError } from '../http/explanation.ts';
import { PollError } from '../model/errors.ts';
import { count, type Fields, fields, identifier } from '../model/values.ts';
import { isFailedRequest, requireTotal } from './answers.ts';

export interface MachinePage {
  machines: Fields[];
  /** How many machines the API says that it has. */
  total?: number | null;
  /** Whether another page may follow, whatever the total. */
  hasMore?: boolean;
  /** What the request for the next page must send. */
  cursor?: unknown;
}

export interface PagePosition {
  /** The first page has the number 1. */
  number: number;
  offset: number;
  cursor?: string;
}

/**
 * Returns the machines in an answer, which is a bare list unless `field` says where they are. An empty list is a true
 * answer, unless an error stands beside it. Of any answer, only that error is quoted.
 */
export function machinesIn(answer: unknown, path: string, field?: string): Fields[] {
  const list = field ? fields(answer)[field] : answer;
  if (Array.isArray(list) && (list.length > 0 || !reportsError(answer))) return list.map(fields);
  if (!reportsError(answer)) {
    throw new PollError('bad_response', `The answer of ${path} is not a list of machines. Check base_url.`);
  }
  const { error, errors, detail } = fields(answer);
  throw new PollError('bad_response', `${path} reports an error${explanationIn({ error, errors, detail })}.`);
}

export async function readMachinePages(
  path: string,
  readPage: (position: PagePosition) => Promise<MachinePage>,
): Promise<Fields[]> {
  const ids = new Set<string | null>();
  const cursors = new Set<string>();
  let machines: Fields[] = [];
  let total = 0;
  let cursor: string | undefined;

  for (let number = 1; ; number++) {
    const page = await readPage({ number, offset: machines.length, cursor });
    const seenBefore = ids.size;
    for (const { id } of page.machines) ids.add(identifier(id));
    // A server that ignores the position sends its first page again, and that is no progress towards the total.
    const isNew = ids.size > seenBefore;
    if (isNew) machines = machines.concat(page.machines);
    // A false empty page also claims a total of 0.
    total = page.total || total;

    cursor = nextCursor(page, cursors, path);
    const goesOn = cursor !== undefined || (isNew && (page.hasMore || machines.length < total));
    if (!goesOn) break;
  }
  requireTotal(machines.length, total, path, 'machines');
  return machines;
}

function nextCursor({ cursor }: MachinePage, earlier: Set<string>, path: string): string | undefined {
  if (!cursor) return undefined;
  if (typeof cursor !== 'string' || earlier.has(cursor)) {
    throw new PollError('bad_response', `${path} has another page, but no usable cursor for it. Check base_url.`);
  }
  earlier.add(cursor);
  return cursor;
}

/** No machine has more GPUs than this, so a larger number is some other figure. */
const MOST_GPUS = 1000;

export const gpuCountOf = (value: unknown): number | null => count(value, MOST_GPUS);

/** Returns a price list, or else a warning. Machines are still worth recording without their prices. */
export async function lookUpPrices<Prices>(reading: Promise<Prices>): Promise<{ prices?: Prices; warnings: string[] }> {
  try {
    return { prices: await reading, warnings: [] };
  } catch (error) {
    if (!isFailedRequest(error)) throw error;
    return { warnings: [`Prices cannot be looked up, so each machine keeps any that it had. ${error.message}`] };
  }
}
