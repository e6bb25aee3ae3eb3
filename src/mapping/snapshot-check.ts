import { fields } from '../model/values.ts';
import { COLUMNS } from './columns.ts';
import { FieldCheck } from './formulas/field-check.ts';
import type { Formula, Variables } from './formulas/formula.ts';
import type { Plan } from './plan.ts';

/**
 * One JSON file can hold many snapshots, and a field can be renamed between two of them. This holds each snapshot to
 * what a poll is held to, for the fields that decide which offers or replicas it has.
 */
export class SnapshotCheck {
  readonly #formulas: Formula[];
  readonly #timeOf: (item: unknown, variables: Variables) => unknown;
  readonly #providerOf: (item: unknown, variables: Variables) => unknown;
  #checks: FieldCheck[] = [];
  #itemCount = 0;
  #time: unknown;
  readonly #providers = new Set<unknown>();
  #complaint: string | undefined;

  constructor(plan: Plan) {
    const deciding = ['where', 'currency', ...COLUMNS[plan.mapping.kind].identifying];
    this.#formulas = plan.itemFormulas.filter(({ name }) => deciding.includes(name));
    this.#timeOf = sourceOf(plan, 'time');
    this.#providerOf = sourceOf(plan, 'provider');
    this.#beginSnapshot();
  }

  see(item: unknown, variables: Variables): void {
    if (this.#formulas.length === 0) return;
    const time = this.#timeOf(item, variables);
    const provider = this.#providerOf(item, variables);
    // A scraper may give each provider a time of its own, so a snapshot goes on until a provider comes again.
    if (time !== this.#time && this.#providers.has(provider)) this.#beginSnapshot();
    this.#time = time;
    this.#providers.add(provider);
    this.#itemCount++;
    for (const check of this.#checks) check.see(item, variables);
  }

  /** Returns a sentence about the first snapshot that lacks a field. */
  complaint(): string | undefined {
    // The rows of a file may come in any order, and an item that stands alone is then no whole snapshot.
    if (this.#complaint || this.#itemCount < 2) return this.#complaint;
    const complaint = this.#checks.map((check) => check.complaint()).find(Boolean);
    return complaint && `At the time ${JSON.stringify(this.#time)}: ${complaint}`;
  }

  #beginSnapshot(): void {
    this.#complaint = this.complaint();
    this.#checks = this.#formulas.map((formula) => new FieldCheck(formula));
    this.#itemCount = 0;
    this.#providers.clear();
  }
}

/** Returns what reads the field that a column is made from. Items that `where` leaves out get no cells to compare. */
function sourceOf(plan: Plan, column: string): (item: unknown, variables: Variables) => unknown {
  const formula = plan.formulas.find(({ name }) => name === column);
  const text = formula?.text ?? column;
  const path = formula?.reads.paths.reduce(
    (longest, each) => (each.names.length > longest.names.length ? each : longest),
    { root: 'item', names: [] },
  );
  return (item, variables) => {
    const named = fields(item)[text];
    const root = path && path.root !== 'item' ? variables[path.root] : item;
    const value = named ?? path?.names.reduce((holder: unknown, name) => fields(holder)[name], root);
    return typeof value === 'object' ? undefined : value;
  };
}
