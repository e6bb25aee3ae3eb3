/** Applies a mapping to CSV. A column that is only renamed is copied whole, and costs no work for each row. */
import { UserError } from '../model/errors.ts';
import type { Fields } from '../model/values.ts';
import { Column } from './cells/column.ts';
import type { Sheet } from './cells/sheet.ts';
import { COLUMNS, MONEY } from './columns.ts';
import { type CsvField, itemReader, priceCompleter } from './csv-items.ts';
import { FieldsError } from './errors.ts';
import { decideWhere, fillCell } from './fill.ts';
import { complaintAbout } from './formulas/field-check.ts';
import { type Formula, FormulaError, type Variables } from './formulas/formula.ts';
import { type CsvRows, readCsvRows } from './inputs/csv.ts';
import { fieldKey, findHeader, type Header, headerFrom, headerName, sampleOf } from './inputs/csv-header.ts';
import type { JsonMapper } from './map-json.ts';
import type { Plan } from './plan.ts';

/** Returns the names of the item's fields that a formula reads, if it is an expression. */
const namesReadBy = ({ reads }: Formula) =>
  reads.paths.flatMap(({ root, names }) => (root === 'item' && names[0]) || []);

export function csvHeaderFor(plan: Plan, start: string): Header {
  const { columns, kind } = plan.mapping;
  const formulas = plan.items ? [plan.items] : plan.itemFormulas;
  const needed = formulas.flatMap((formula) => [formula.text, ...namesReadBy(formula)]);
  if (plan.purpose.isHistory && plan.unmappedFields([]).has('time')) needed.push('time');
  return columns ? headerFrom(start, columns) : findHeader(start, needed, COLUMNS[kind].all);
}

export class CsvMapper {
  readonly #plan: Plan;
  readonly #sheet: Sheet;
  readonly #header: Header;
  readonly #variables: Variables;
  /** This has a place for each of the file's columns, but only those that are needed are kept. */
  readonly #columns: (Column | undefined)[] = [];

  /** `start` is the first chunk of the text, which must hold the header. */
  constructor(plan: Plan, sheet: Sheet, start: string, variables: Variables) {
    this.#plan = plan;
    this.#sheet = sheet;
    this.#variables = variables;
    this.#header = csvHeaderFor(plan, start);
    sheet.delimiters.add(this.#header.delimiter);
  }

  get fieldNames(): string[] {
    return this.#header.names.map(headerName);
  }

  /** Adds the rows to the sheet, and returns the number that `where` left out. */
  async addRows(chunks: AsyncIterable<string>, label: string, onRows: (count: number) => void): Promise<number> {
    const plan = this.#plan;
    const sheet = this.#sheet;
    this.#checkFields(plan.itemFormulas, plan.admit(this.fieldNames, sheet, 'The header has no column'));
    const copies = this.#copiedColumns();
    const computed = plan.formulas.filter(({ name }) => !copies.has(name));
    const evaluated = plan.where ? [plan.where, ...computed] : computed;
    for (const formula of evaluated) this.#fieldsOf(formula);
    const allFields = sheet.items ? this.#allFields() : [];
    const { lines, problems } = await readCsvRows(this.#header, chunks, this.#columns, onRows);

    const firstRow = sheet.rowCount;
    const kept = await this.#addKeptRows({ lines, problems }, label);
    for (const [name, column] of copies) sheet.column(name).copy(column, kept, firstRow);
    for (const [name, cell] of plan.constants) {
      const column = sheet.column(name);
      for (let row = firstRow; row < sheet.rowCount; row++) column.set(row, cell);
    }
    if (sheet.items) {
      const itemAt = writtenItemReader(allFields);
      for (const [index, row] of kept.entries()) sheet.items[firstRow + index] = itemAt(row);
    }
    for (const formula of computed) {
      const valueAt = this.#evaluator(formula);
      for (const [index, row] of kept.entries()) {
        if (!problems.has(row)) await fillCell(sheet, firstRow + index, formula.name, () => valueAt(row));
      }
    }
    if (kept.length === 0) await plan.addEmptyAnswer(sheet, label, this.#variables);
    return lines.length - kept.length;
  }

  /** With `items`, each row is an answer, as a line of JSON Lines is. So a row with a price for each GPU can be split. */
  async addAnswers(items: Formula, json: JsonMapper, chunks: AsyncIterable<string>, label: string): Promise<void> {
    this.#checkFields([items], []);
    const paths = this.#plan.itemFormulas.flatMap(({ reads }) => reads.paths);
    const readNames = [...namesReadBy(items), ...paths.flatMap(({ names }) => names[0] ?? [])];
    const fields = this.#allFields().map(({ name, column }) => ({
      name: readNames.find((each) => fieldKey(each) === fieldKey(name)) ?? name,
      column,
    }));
    const { lines, problems } = await readCsvRows(this.#header, chunks, this.#columns, () => {});
    const answerAt = this.#itemReader(fields, items);
    for (const [row, line] of lines.entries()) {
      if (problems.has(row)) throw new UserError(`${label} ${line} ${problems.get(row)}`);
      // The row has all its fields, even where their cells are empty.
      const empty: Fields = Object.fromEntries(fields.map(({ name }) => [name, null]));
      try {
        await json.addAnswer({ ...empty, ...answerAt(row) }, this.#variables, { label, line });
      } catch (error) {
        throw error instanceof FormulaError ? new UserError(`${label} ${line}: ${error.message}`) : error;
      }
    }
  }

  #checkFields(formulas: Formula[], complaints: string[]): void {
    const missing = formulas.flatMap((formula) => {
      if (this.#indexOf(formula.text) >= 0) return [];
      const paths = formula.reads.paths.filter(
        ({ root, names }) => root !== 'item' || this.#indexOf(names[0] ?? '') < 0,
      );
      return complaintAbout(formula, paths) ?? [];
    });
    const all = [...missing, ...complaints];
    if (all.length > 0) throw new FieldsError(all.join('\n'), sampleOf(this.#header));
  }

  /** Returns the columns that come straight from one of the file's. */
  #copiedColumns(): Map<string, Column> {
    const copies = new Map<string, Column>();
    const unmapped = this.#plan.unmappedFields(this.fieldNames);
    for (const [index, field] of this.fieldNames.entries()) {
      const name = unmapped.get(field);
      if (name && copies.has(name)) throw new UserError(`The header has the column "${name}" twice.`);
      if (name) copies.set(name, this.#columnAt(index));
    }
    for (const { name, text } of this.#plan.formulas) {
      const index = this.#indexOf(text);
      if (index >= 0) copies.set(name, this.#columnAt(index));
    }
    return copies;
  }

  /** Adds an empty row to the sheet for each of the file's rows that `where` keeps, and returns those of the file. */
  async #addKeptRows({ lines, problems }: CsvRows, label: string): Promise<number[]> {
    const { where } = this.#plan;
    const whereAt = where && this.#evaluator(where);
    const kept: number[] = [];
    for (let row = 0; row < lines.length; row++) {
      const problem = problems.size > 0 ? problems.get(row) : undefined;
      const verdict = whereAt && !problem ? await decideWhere(() => whereAt(row)) : true;
      if (!verdict) continue;
      kept.push(row);
      const added = this.#sheet.addRow(label, lines[row] ?? 0);
      if (problem) this.#sheet.badRows.add(added, null, problem);
      if (verdict instanceof FormulaError) this.#sheet.badRows.add(added, 'where', verdict.message);
    }
    return kept;
  }

  /** Call this once the rows have been read. */
  #evaluator(formula: Formula): (row: number) => Promise<unknown> {
    const fields = this.#fieldsOf(formula);
    const itemAt = this.#itemReader(fields, formula);
    if (formula.isSameForAllItems && fields.length === 0) {
      let value: Promise<unknown> | undefined;
      return () => (value ??= formula.valueFor(undefined, this.#variables));
    }
    if (!MONEY.includes(formula.name)) return async (row) => formula.valueFor(itemAt(row), this.#variables);
    const completed = priceCompleter(fields, formula.reads);
    return async (row) => completed(row, await formula.valueFor(itemAt(row), this.#variables));
  }

  #itemReader(fields: CsvField[], { reads }: Formula): (row: number) => Fields {
    return itemReader(fields, reads, { mapping: this.#plan.mapping, delimiter: this.#header.delimiter });
  }

  /** Returns the file's columns that a formula reads, which are kept from then on. */
  #fieldsOf(formula: Formula): CsvField[] {
    const isName = this.#indexOf(formula.text) >= 0;
    const named = [...new Set(isName ? [formula.text] : namesReadBy(formula))]
      .filter((name) => this.#indexOf(name) >= 0)
      .map((name) => ({ name, column: this.#columnAt(this.#indexOf(name)) }));
    return formula.reads.usesWholeItem && !isName ? [...this.#allFields(), ...named] : named;
  }

  #allFields(): CsvField[] {
    return this.#header.names.flatMap((name, index) => (name ? { name, column: this.#columnAt(index) } : []));
  }

  #columnAt(index: number): Column {
    const column = this.#columns[index] ?? new Column();
    this.#columns[index] = column;
    return column;
  }

  /** Finds a column by its name as written, or else whatever its letter case and spacing. Returns -1 if there is none. */
  #indexOf(name: string): number {
    const { names } = this.#header;
    const isMeant = names.includes(name)
      ? (each: string) => each === name
      : (each: string) => fieldKey(each) === fieldKey(name);
    if (names.filter(isMeant).length > 1) throw new UserError(`The header has the column "${name}" twice.`);
    return names.findIndex(isMeant);
  }
}

/** Returns the function that gives a row's cells as they are written, for a dry run to show. */
function writtenItemReader(fields: CsvField[]): (row: number) => Fields {
  const readers = fields.map(({ name, column }) => ({ name, cellAt: column.parse(String) }));
  return (row) => Object.fromEntries(readers.map(({ name, cellAt }) => [name, cellAt(row) ?? '']));
}
