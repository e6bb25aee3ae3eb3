/** Opens an answer's text, so that its fields can be hidden or taken out one by one. */
import { gistOf } from '../../http/explanation.ts';
import { isFields } from '../../model/values.ts';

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

function openJson(text: string): OpenBody | null {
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

/** Returns null for a text in no form that is known here. */
export const openBody = (text: string): OpenBody | null => openJson(text) ?? openJsonLines(text);

/** Returns what gpuledger reads of a text that has no fields: whether it is a page, and the words of an error. */
export function gistOnly(text: string, isError: boolean): string {
  const gist = isError ? gistOf(text).slice(0, LONGEST_GIST) : '';
  return /^\s*</.test(text) ? `<title>${gist}</title>` : gist;
}
