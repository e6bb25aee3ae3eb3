import { distance } from 'fastest-levenshtein';

/** Returns the candidates that `word` could be a misspelling of, nearest first. */
export function nearestNames(word: string, candidates: Iterable<string>): string[] {
  const tolerance = Math.max(2, word.length / 3);
  return [...new Set(candidates)]
    .map((name) => ({ name, edits: distance(word.toLowerCase(), name.toLowerCase()) }))
    .filter(({ edits }) => edits <= tolerance)
    .sort((a, b) => a.edits - b.edits)
    .map(({ name }) => name);
}

/** Returns a sentence that says what to write in place of `word`, or `ifNone` if there are no candidates at all. */
export function suggestion(word: string, candidates: readonly string[], ifNone = ''): string {
  if (candidates.length === 0) return ifNone;
  const [nearest] = nearestNames(word, candidates);
  return nearest ? `Did you mean "${nearest}"?` : `Use one of: ${candidates.join(', ')}.`;
}

/** Returns a name without what people vary freely: letter case and width, spaces and punctuation. */
export const squeeze = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
