import { existsSync } from 'node:fs';
import { type Document, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod';
import { messageOf, UsageError } from '../model/errors.ts';
import { readText, type Variables } from './environment.ts';
import { plainMessage } from './fields.ts';

export const DEFAULT_PATH = 'gpuledger.yaml';
const DEFAULT_PATHS = [DEFAULT_PATH, 'gpuledger.yml'];
const MAX_FILE_LENGTH = 2 ** 20;

export const findSettingsFile = (chosen: string | undefined, variables: Variables): string | undefined =>
  chosen ?? variables.GPULEDGER_CONFIG ?? DEFAULT_PATHS.find((path) => existsSync(path));

function readDocument(path: string): Document {
  // Text that was pasted from a web page has no-break spaces, which YAML does not take for spaces.
  const text = readText(path, 'the settings file').replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' ');
  if (text.length > MAX_FILE_LENGTH) throw new UsageError(`${path} is over 1 MB, which is too large for settings.`);
  const lineCounter = new LineCounter();
  // Pretty errors would quote the line, and the line could hold a key.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const [mistake] = document.errors;
  if (mistake) throw new UsageError(`${path}, line ${lineCounter.linePos(mistake.pos[0]).line}: ${mistake.message}.`);
  return document;
}

export function readSettingsFile(path: string): unknown {
  const document = readDocument(path);
  try {
    return document.toJS() ?? {};
  } catch (error) {
    throw new UsageError(`${path}: ${messageOf(error)}.`);
  }
}

/** Returns the names under a top-level key of a valid file, in the order in which they are written. */
export function writtenNames(path: string, key: string): string[] {
  const file: unknown = readDocument(path).toJS({ mapAsMap: true });
  const section: unknown = file instanceof Map && file.get(key);
  return section instanceof Map ? [...section.keys()].map(String) : [];
}

/** Makes one error of all the mistakes, each of which begins with the path of its setting. */
export const settingsError = (origin: string, mistakes: string[]): UsageError =>
  new UsageError([`${origin} needs fixing:`, ...mistakes.map((mistake) => `  ${mistake}`)].join('\n'));

/** Throws one error that lists every mistake. */
export function parseSettings<Output>(schema: z.ZodType<Output>, input: unknown, origin: string): Output {
  const result = schema.safeParse(input, { error: plainMessage });
  if (result.success) return result.data;
  const mistakes = result.error.issues.map(({ path, message }) => `${path.join('.') || 'the file'}: ${message}`);
  throw settingsError(origin, mistakes);
}
