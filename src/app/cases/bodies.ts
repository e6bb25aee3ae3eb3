/** Opens an answer's text, so that its fields can be hidden or taken out one by one. */

import { parse as parseCsv } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { XMLBuilder, XMLParser } from 'fast-xml-parser';
import { gistOf } from '../../http/explanation.ts';
import { LENIENT_CSV } from '../../mapping/inputs/csv.ts';
import type { Header } from '../../mapping/inputs/csv-header.ts';
import { fields, isFields } from '../../model/values.ts';

export interface OpenBody {
  value: unknown;
  /** Turns the value, or what is left of it, into a case's `body`. */
  close(value: unknown): unknown;
}

const LONGEST_GIST = 300;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function openJson(text: string): OpenBody | null {
  const value = parse(text);
  return typeof value === 'object' && value !== null ? { value, close: (kept) => kept } : null;
}

function openJsonLines(text: string): OpenBody | null {
  const lines = text.trim().split(/\s*\n\s*/);
  if (!isFields(parse(lines[0] ?? ''))) return null;
  // Nothing is known of the fields of a broken line, so it stays broken and loses them all.
  const close = (kept: unknown) => [kept].flat().map((line) => `${JSON.stringify(line) ?? '{'}\n`);
  return { value: lines.map(parse), close: (kept) => close(kept).join('') };
}

/** Returns null if the text is not valid CSV. The title above the header is left out. */
export function openCsv({ line, delimiter, names, rest }: Header, hasHeaderLine: boolean): OpenBody | null {
  let lines: string[][];
  try {
    lines = parseCsv(rest, { ...LENIENT_CSV, delimiter });
  } catch {
    return null;
  }
  // A cell is named for its column, by which a secret is recognized. The number keeps two columns of one name apart.
  const rows = lines.map((cells) => Object.fromEntries(cells.map((cell, index) => [`${index} ${names[index]}`, cell])));
  function close(kept: unknown): string {
    const { header, rows: keptRows } = fields(kept);
    const records = [header ?? [], keptRows ?? []].flat().map((record) => Object.values(fields(record)));
    // Messages name lines, so those of the title stay as empty ones.
    return '\n'.repeat(hasHeaderLine ? line - 1 : line) + stringify(records, { delimiter });
  }
  return { value: { header: hasHeaderLine ? { ...names } : undefined, rows }, close };
}

/** Returns null unless the text is whole XML. Only its elements and their text are kept. */
export function openXml(text: string): OpenBody | null {
  const parser = new XMLParser({ parseTagValue: false, ignorePiTags: true, isArray: (name) => name === 'item' });
  try {
    // An answer that has lost all its elements must still look like markup.
    return { value: parser.parse(text, true), close: (kept) => new XMLBuilder().build(kept) || '<hidden/>' };
  } catch {
    return null;
  }
}

/** Returns null for a text in no form that is known here. */
export const openBody = (text: string): OpenBody | null => openJson(text) ?? openJsonLines(text);

export const isMarkup = (text: string): boolean => /^\s*</.test(text);

/** Returns what gpuledger reads of a text that has no fields: whether it is a page, and the words of an error. */
export function gistOnly(text: string, isError: boolean): string {
  const gist = isError ? gistOf(text).slice(0, LONGEST_GIST) : '';
  return isMarkup(text) ? `<title>${gist}</title>` : gist;
}
