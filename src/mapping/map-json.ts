/** Applies a mapping to JSON answers: those of one file, or the pages of one poll. */
import { type Fields, isFields } from '../model/values.ts';
import type { Sheet } from './cells/sheet.ts';
import { FieldsError } from './errors.ts';
import { cellOf, decideWhere, fillCell } from './fill.ts';
import { FieldCheck } from './formulas/field-check.ts';
import { type Formula, FormulaError, type Variables } from './formulas/formula.ts';
import { findItems, placesIn } from './items.ts';
import type { Plan } from './plan.ts';
import { MAX_SAMPLE_ITEMS } from './sample.ts';
import { SnapshotCheck } from './snapshot-check.ts';

/** Items that are keyed by ids have no end of names. */
const MAX_OTHER_FIELDS = 200;

/** What messages call an answer's items, as in `Item 3`. With a `line`, the label is that of lines. */
interface Place {
  label: string;
  line?: number;
}

export class JsonMapper {
  /** The number of items that `where` left out. */
  droppedCount = 0;
  readonly #plan: Plan;
  readonly #sheet: Sheet;
  readonly #itemsCheck: FieldCheck | undefined;
  readonly #checks: FieldCheck[];
  readonly #snapshotCheck: SnapshotCheck | undefined;
  readonly #needsPlaces: boolean;
  readonly #fieldNames = new Set<string>();
  readonly #firstItems: Fields[] = [];
  #firstAnswer: unknown;
  #unmapped: Map<string, string> | undefined;

  constructor(plan: Plan, sheet: Sheet) {
    this.#plan = plan;
    this.#sheet = sheet;
    this.#itemsCheck = plan.items && new FieldCheck(plan.items);
    this.#checks = plan.itemFormulas.map((formula) => new FieldCheck(formula));
    const hasSnapshots = plan.purpose.isHistory && plan.isMapped && !plan.purpose.isChangeLog;
    this.#snapshotCheck = hasSnapshots ? new SnapshotCheck(plan) : undefined;
    this.#needsPlaces = plan.itemFormulas.some(
      ({ reads }) => reads.variables.has('parent') || reads.variables.has('key'),
    );
  }

  get fieldNames(): string[] {
    return [...this.#fieldNames];
  }

  async addAnswer(answer: unknown, { file, path }: Variables, { label, line }: Place): Promise<void> {
    const plan = this.#plan;
    const sheet = this.#sheet;
    const variables = { file, path, answer };
    const isOneItem =
      line !== undefined && !plan.items && (!Array.isArray(answer) || plan.mapping.columns !== undefined);
    const items = isOneItem ? [answer] : await findItems(plan.items, answer, variables);
    const itemLabel = line === undefined || isOneItem ? label : `${label} ${line}, item`;
    const places = this.#needsPlaces ? placesIn(answer) : undefined;
    this.#itemsCheck?.see(answer, variables);
    if (this.#firstItems.length === 0) this.#firstAnswer = answer;

    const firstRow = sheet.rowCount;
    const sharedValues = new Map<Formula, Promise<unknown>>();
    for (const [index, found] of items.entries()) {
      const item = this.#named(found);
      const own = places ? { ...variables, ...places.get(found) } : variables;
      this.#see(item, own);
      const verdict = plan.where ? await decideWhere(() => plan.where?.valueFor(item, own)) : true;
      if (!verdict) {
        this.droppedCount++;
        continue;
      }
      const row = sheet.addRow(itemLabel, isOneItem ? line : index + 1);
      if (sheet.items) sheet.items[row] = found;
      if (verdict instanceof FormulaError) sheet.badRows.add(row, 'where', verdict.message);
      for (const formula of this.#copyFields(item, row)) {
        const value = sharedValues.get(formula) ?? formula.valueFor(item, own);
        if (formula.isSameForAllItems) sharedValues.set(formula, value);
        await fillCell(sheet, row, formula.name, () => value);
      }
    }
    if (sheet.rowCount === firstRow && !isOneItem) await plan.addEmptyAnswer(sheet, itemLabel, variables);
  }

  /** Throws if the items, taken together, lack a field that the mapping needs. */
  finish(): void {
    const hasItems = this.#unmapped !== undefined;
    const missing = [this.#itemsCheck, ...this.#checks].flatMap((check) => check?.complaint() ?? []);
    const lacking = hasItems ? this.#plan.admit(this.fieldNames, this.#sheet, 'The items give no column') : [];
    const complaints = [...missing, ...lacking];
    const complaint = complaints.length > 0 ? complaints.join('\n') : this.#snapshotCheck?.complaint();
    if (complaint) throw new FieldsError(complaint, { items: this.#firstItems, answer: this.#firstAnswer });
  }

  /** `columns` also names the values of an item that is a list. */
  #named(item: unknown): unknown {
    const { columns } = this.#plan.mapping;
    return columns && Array.isArray(item)
      ? Object.fromEntries(columns.map((name, index) => [name, item[index]]))
      : item;
  }

  #see(item: unknown, variables: Variables): void {
    const names = isFields(item) ? Object.keys(item) : [];
    this.#unmapped ??= this.#plan.unmappedFields(names);
    for (const check of this.#checks) check.see(item, variables);
    this.#snapshotCheck?.see(item, variables);
    if (!isFields(item)) return;
    if (this.#firstItems.length < MAX_SAMPLE_ITEMS) this.#firstItems.push(item);
    for (const name of names) {
      if (this.#fieldNames.size < MAX_OTHER_FIELDS || this.#unmapped.has(name)) this.#fieldNames.add(name);
    }
  }

  /** Fills the cells that need no expression, and returns the formulas of the others. */
  #copyFields(item: unknown, row: number): Formula[] {
    for (const [column, cell] of this.#plan.constants) this.#sheet.column(column).set(row, cell);
    if (isFields(item)) this.#copyUnmapped(item, row);
    const expressions: Formula[] = [];
    for (const formula of this.#plan.formulas) {
      if (formula.isFieldOf(item)) this.#setCell(row, formula.name, formula.fieldOf(item));
      else expressions.push(formula);
    }
    return expressions;
  }

  #copyUnmapped(item: Fields, row: number): void {
    for (const name of Object.keys(item)) {
      const column = this.#unmapped?.get(name);
      if (column) this.#setCell(row, column, item[name]);
    }
  }

  #setCell(row: number, column: string, value: unknown): void {
    try {
      this.#sheet.column(column).set(row, cellOf(value, column));
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      this.#sheet.badRows.add(row, column, error.message);
    }
  }
}
