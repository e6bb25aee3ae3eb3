import type { Sheet } from './cells/sheet.ts';
import { alternativesOf, COLUMNS, columnMeantBy } from './columns.ts';
import { cellOf, fillCell } from './fill.ts';
import { Formula, type Variables } from './formulas/formula.ts';
import { isOwnOutput, ownFields } from './own-output.ts';
import type { Mapping } from './schema.ts';

/** How a file differs from a poll. */
export interface Purpose {
  /** True for a file, whose rows each need a time, and which holds many snapshots. */
  isHistory: boolean;
  /** True if the rows of one time are not a whole snapshot. */
  isChangeLog?: boolean;
}

/** A file with no `time` may say for which span each row holds, as the views of history do. */
const SPAN_FIELDS = { valid_from: 'time', valid_to: 'valid_to' };

export class Plan {
  readonly mapping: Mapping;
  readonly purpose: Purpose;
  readonly items: Formula | undefined;
  readonly where: Formula | undefined;
  /** Each is named for its column. */
  readonly formulas: Formula[];
  readonly constants: Map<string, string>;
  /** False if the input is taken to have gpuledger's own names for its columns. */
  readonly isMapped: boolean;

  constructor(mapping: Mapping, purpose: Purpose) {
    const { items, where, columns, map = {}, set = {} } = mapping;
    this.mapping = mapping;
    this.purpose = purpose;
    this.items = items ? new Formula('items', items, true) : undefined;
    this.where = where ? new Formula('where', where) : undefined;
    this.formulas = Object.entries(map).map(([column, text]) => new Formula(column, text));
    this.constants = new Map(Object.entries(set).map(([column, value]) => [column, cellOf(value, column)]));
    this.isMapped = !purpose.isHistory || Boolean(items || where || columns) || this.#givenColumns().length > 0;
  }

  /** Returns `where` and the formulas of the columns. */
  get itemFormulas(): Formula[] {
    return this.where ? [this.where, ...this.formulas] : this.formulas;
  }

  /** Returns the names of the fields that need no entry, each with its column. `names` are the fields of the first item. */
  unmappedFields(names: string[]): Map<string, string> {
    const { kind, readsOnlyMapped } = this.mapping;
    if (readsOnlyMapped) return new Map();
    const special = {
      ...(this.purpose.isHistory && !names.includes('time') && SPAN_FIELDS),
      ...(isOwnOutput(kind, names) && ownFields(names)),
    };
    const plain = COLUMNS[kind].all.filter((column) => column === 'time' || !Object.values(special).includes(column));
    const entries = [...plain.map((column): [string, string] => [column, column]), ...Object.entries(special)];
    // A field `gpu_model` would otherwise win over what the mapping says for `gpu`.
    const taken = this.#givenColumns().flatMap(alternativesOf);
    if (taken.includes('time')) taken.push('valid_to');
    return new Map(entries.filter(([, column]) => !taken.includes(column)));
  }

  /** Returns the columns that an input with these fields fills. */
  columnsFrom(names: string[]): string[] {
    const unmapped = this.unmappedFields(names);
    return [...this.#givenColumns(), ...names.flatMap((name) => unmapped.get(name) ?? [])];
  }

  /** Tells the sheet what kind of rows an input with these fields has. Returns a sentence for each column that it lacks. */
  admit(names: string[], sheet: Sheet, noColumn: string): string[] {
    const { kind } = this.mapping;
    const columns = this.columnsFrom(names);
    const isOwn = isOwnOutput(kind, names);
    const needsStock = kind === 'offers' && this.isMapped && !isOwn;
    sheet.isOwnOutput ||= isOwn;
    sheet.needsStock ||= needsStock;

    const needsTime = this.purpose.isHistory && !isOwn;
    const complaints = [...(needsTime ? [['time']] : []), ...COLUMNS[kind].required]
      .filter((group) => !group.some((column) => columns.includes(column)))
      .map((group) => `${noColumn} ${group.map((column) => `"${column}"`).join(' or ')}.`);
    if (needsStock && !columns.includes('in_stock'))
      complaints.push('A mapping of offers must say in_stock. If the data says nothing of stock, set it to unknown.');
    return complaints.length > 0 ? complaints : this.#misspellings(names);
  }

  /** Returns the fields that a file with no mapping has in vain. */
  unknownFields(names: string[]): string[] {
    const { kind } = this.mapping;
    if (this.isMapped || isOwnOutput(kind, names)) return [];
    const unmapped = this.unmappedFields(names);
    return names.filter((name) => name && !unmapped.has(name) && !COLUMNS[kind].derived.includes(name));
  }

  /** If an answer lists nothing, but has a time of its own, this adds the row that stands for it. */
  async addEmptyAnswer(sheet: Sheet, label: string, variables: Variables): Promise<void> {
    const formula = this.formulas.find(({ name, isSameForAllItems }) => name === 'time' && isSameForAllItems);
    if (!formula && !this.constants.has('time')) return;
    const row = sheet.addRow(label, 1);
    sheet.emptyAnswers.add(row);
    if (formula) await fillCell(sheet, row, formula.name, () => formula.valueFor(undefined, variables));
    else sheet.column('time').set(row, this.constants.get('time') ?? '');
  }

  /** A misspelt column is refused, as its default would pass for data. */
  #misspellings(names: string[]): string[] {
    return this.unknownFields(names).flatMap((name) => {
      const meant = columnMeantBy(name, this.mapping.kind, names);
      return meant
        ? `There is a column "${name}". If that means "${meant}", rename it or map it; if not, remove it.`
        : [];
    });
  }

  #givenColumns(): string[] {
    return [...this.formulas.map(({ name }) => name), ...this.constants.keys()];
  }
}
