/** Takes the files of one import through its mapping, into one sheet. */
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Sheet } from '../mapping/cells/sheet.ts';
import { FieldsError } from '../mapping/errors.ts';
import { MAX_ROWS } from '../mapping/limits.ts';
import { Mapper } from '../mapping/mapper.ts';
import { Plan } from '../mapping/plan.ts';
import type { Mapping } from '../mapping/schema.ts';
import { codeOf, UserError } from '../model/errors.ts';
import { counted } from '../model/format.ts';
import { printable } from '../model/values.ts';

const STANDARD_INPUT = '-';

/** The header of a CSV file must be within the first chunk. */
const CHUNK_LENGTH = 2 ** 18;

export const nameOfFile = (path: string): string => (path === STANDARD_INPUT ? 'Standard input' : path);

interface FileOptions {
  encoding?: string;
  changes?: boolean;
}

interface Files {
  sheet: Sheet;
  /** True if a file had no times, so that its rows have the time at which it was saved. */
  usedSavedTime: boolean;
  /** True for one CSV file with no mapping, which must be read as earlier releases read it. */
  isPlainCsv: boolean;
  remarks: string[];
}

/** Each file is checked by itself, as a poll is. If there are several, an error names its file. */
export async function readFiles(
  paths: string[],
  mapping: Mapping,
  options: FileOptions,
  onRows: (count: number) => void,
): Promise<Files> {
  const sheet = new Sheet(MAX_ROWS);
  const isOneOfSeveral = paths.length > 1;
  const unknownFields = new Set<string>();
  const columnsByFile = new Map<string, string[]>();
  let droppedCount = 0;
  let usedSavedTime = false;
  let isPlainCsv = !isOneOfSeveral;
  for (const path of paths) {
    const plan = new Plan(mapping, { isHistory: true, isChangeLog: options.changes });
    const firstRow = sheet.rowCount;
    try {
      const mapper = new Mapper(plan, sheet, onRows);
      const chunks = readText(path, options.encoding);
      await mapper.addText((await chunks.next()).value ?? '', chunks, { name: path, isOneOfSeveral });
      const { fieldNames, droppedCount: dropped, isCsv } = mapper.finish();
      droppedCount += dropped;
      isPlainCsv &&= isCsv && !plan.isMapped;
      for (const name of plan.unknownFields(fieldNames)) unknownFields.add(printable(name));
      if (fieldNames.length === 0) continue;

      const columns = plan.columnsFrom(fieldNames);
      columnsByFile.set(path, columns);
      if (columns.includes('time')) continue;
      usedSavedTime = true;
      const savedAt = await savedTimeOf(path);
      for (let row = firstRow; row < sheet.rowCount; row++) sheet.column('time').set(row, savedAt);
    } catch (error) {
      if (error instanceof FieldsError) error.sample.path = path;
      const explained = explain(error, options.encoding);
      if (isOneOfSeveral && explained instanceof UserError)
        explained.message = `${nameOfFile(path)}: ${explained.message}`;
      throw explained;
    }
  }

  const remarks = remarksOnColumns(columnsByFile);
  if (unknownFields.size > 0)
    remarks.push(`These columns are not known, and were left out: ${[...unknownFields].join(', ')}.`);
  if (droppedCount > 0) remarks.push(`"where" left out ${counted(droppedCount, 'item')}.`);
  if (usedSavedTime)
    remarks.push('The rows have no time, so they were given that at which the file was saved (--set time=…).');
  return { sheet, usedSavedTime, isPlainCsv, remarks };
}

/** Every chunk but the last is full, even from a pipe that gives a line at a time. */
async function* readText(path: string, encoding = 'utf-8'): AsyncGenerator<string, undefined> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  let text = '';
  for await (const bytes of open(path)) {
    text += decoder.decode(bytes, { stream: true });
    if (text.length < CHUNK_LENGTH) continue;
    yield text;
    text = '';
  }
  yield text + decoder.decode();
}

function open(path: string): Readable {
  if (path === STANDARD_INPUT) return process.stdin;
  const file = createReadStream(path, { highWaterMark: CHUNK_LENGTH });
  // An error reaches the reader of the last stream, so the callback has nothing to do.
  return /\.gz$/i.test(path) ? pipeline(file, createGunzip(), () => {}) : file;
}

async function savedTimeOf(path: string): Promise<string> {
  const savedMs = path === STANDARD_INPUT ? Date.now() : (await stat(path)).mtimeMs;
  return new Date(Math.min(savedMs, Date.now())).toJSON();
}

function explain(error: unknown, encoding = 'utf-8'): unknown {
  const code = codeOf(error);
  if (code !== 'ERR_ENCODING_INVALID_ENCODED_DATA')
    return code ? new UserError(`The file cannot be read (${code}).`) : error;
  return new UserError(
    `The file is not ${encoding.toUpperCase()} text. Save it as "CSV UTF-8", or name its encoding, ` +
      'as in --encoding windows-1252 or --encoding utf-16le.',
  );
}

/** A column that only some files have gets its default in the others, which may be a field that was renamed. */
function remarksOnColumns(columnsByFile: Map<string, string[]>): string[] {
  return [...new Set([...columnsByFile.values()].flat())].flatMap((column) => {
    const lacking = [...columnsByFile].filter(([, columns]) => !columns.includes(column)).map(([path]) => path);
    if (lacking.length === 0) return [];
    return `The column ${column} is missing from ${counted(lacking.length, 'file')}, beginning with ${lacking[0]}.`;
  });
}
