import type { InputFormat } from '../schema.ts';

/** Tells an input's format by its name, else by its content type, else by how it starts. */
export function formatOf(name: string, contentType: string | undefined, start: string): InputFormat {
  const [, extension = ''] = /\.(\w+)(?:\.gz)?(?:\?.*)?$/.exec(name) ?? [];
  const named = [extension, contentType ?? ''].map(formatNamedBy).find(Boolean);
  const format = named ?? (/^\s*(\{\s*["}]|\[\s*[[\]{"])/.test(start) ? 'json' : 'csv');
  // Many files and APIs that say JSON hold JSON Lines. In one document, no value follows another without a comma.
  return format === 'json' && /[}\]][ \t\r]*\n\s*[{[]/.test(start) && /^\s*[{[].*[}\]][ \t\r]*\n/.test(start)
    ? 'jsonl'
    : format;
}

function formatNamedBy(label: string): InputFormat | undefined {
  if (/ndjson|json-?l/i.test(label)) return 'jsonl';
  if (/json/i.test(label)) return 'json';
  return /csv|tsv|tab-separated/i.test(label) ? 'csv' : undefined;
}
