/** Applies a mapping to one file, or to the answers of one poll, and adds the rows to a sheet. */

import { basename } from 'node:path';
import { UserError } from '../model/errors.ts';
import type { Sheet } from './cells/sheet.ts';
import type { Variables } from './formulas/formula.ts';
import { formatOf } from './inputs/format.ts';
import { readJson, readJsonLines } from './inputs/json.ts';
import { CsvMapper } from './map-csv.ts';
import { JsonMapper } from './map-json.ts';
import type { Plan } from './plan.ts';

export interface Origin {
  /** The path of a file or a request. */
  name: string;
  /** True if there are several inputs, so that a message about a row must name this one. */
  isOneOfSeveral: boolean;
  contentType?: string;
}

export class Mapper {
  readonly #plan: Plan;
  readonly #sheet: Sheet;
  readonly #json: JsonMapper;
  readonly #onRows: (count: number) => void;
  readonly #csvFieldNames: string[] = [];
  #droppedCsvRows = 0;

  /** `onRows` is told now and then how many rows have been read. */
  constructor(plan: Plan, sheet: Sheet, onRows: (count: number) => void = () => {}) {
    this.#plan = plan;
    this.#sheet = sheet;
    this.#json = new JsonMapper(plan, sheet);
    this.#onRows = onRows;
  }

  async #addJson(answer: unknown, origin: Origin): Promise<void> {
    this.#sheet.delimiters.add(',');
    await this.#json.addAnswer(answer, variablesOfFile(origin.name), { label: labelOf('Item', origin) });
    this.#onRows(this.#sheet.rowCount);
  }

  /** `start` is the first part of the text, which must hold the header of a CSV file. `rest` has the other parts. */
  async addText(start: string, rest: AsyncIterable<string>, origin: Origin): Promise<void> {
    if (start.trim() === '') throw new UserError('It is empty.');
    const format = this.#plan.mapping.format ?? formatOf(origin.name, origin.contentType, start);
    async function* whole() {
      yield start;
      yield* rest;
    }
    if (format === 'json') await this.#addJson(await readJson(whole()), origin);
    else if (format === 'jsonl') await this.#addJsonLines(whole(), origin);
    else await this.#addCsv(start, rest, origin);
  }

  /** Throws if the items lack a field. Returns the names of their fields, and how many `where` left out. */
  finish(): { fieldNames: string[]; droppedCount: number; isCsv: boolean } {
    this.#json.finish();
    return {
      fieldNames: [...this.#json.fieldNames, ...this.#csvFieldNames],
      isCsv: this.#csvFieldNames.length > 0,
      droppedCount: this.#json.droppedCount + this.#droppedCsvRows,
    };
  }

  async #addJsonLines(chunks: AsyncIterable<string>, origin: Origin): Promise<void> {
    const variables = variablesOfFile(origin.name);
    const label = labelOf('Line', origin);
    this.#sheet.delimiters.add(',');
    for await (const lines of readJsonLines(chunks)) {
      for (const { line, answer } of lines) {
        try {
          await this.#json.addAnswer(answer, variables, { label, line });
        } catch (error) {
          if (error instanceof UserError) error.message = `Line ${line}: ${error.message}`;
          throw error;
        }
      }
      this.#onRows(this.#sheet.rowCount);
    }
  }

  async #addCsv(start: string, rest: AsyncIterable<string>, origin: Origin): Promise<void> {
    const csv = new CsvMapper(this.#plan, this.#sheet, start, variablesOfFile(origin.name));
    const label = labelOf('Line', origin);
    if (this.#plan.items) return csv.addAnswers(this.#plan.items, this.#json, rest, label);
    const earlierCount = this.#sheet.rowCount;
    this.#droppedCsvRows += await csv.addRows(rest, label, (count) => this.#onRows(earlierCount + count));
    this.#csvFieldNames.push(...csv.fieldNames);
  }
}

const labelOf = (noun: string, { name, isOneOfSeveral }: Origin) =>
  isOneOfSeveral ? `${name}, ${noun.toLowerCase()}` : noun;

const variablesOfFile = (path: string): Variables => ({ file: basename(path), path });
