/** Checks the setting `describes` against the other sources. A wrong one would hide a source and describe nothing. */
import type { Source } from '../collectors/source.ts';
import { suggestion } from '../model/spelling.ts';
import { settingsError } from '../settings/file.ts';

const listsReplicas = ({ feeds }: Source) => feeds.some(({ kind }) => kind === 'clusters');

export function checkDescribes(sources: Source[], origin: string): void {
  const mistakes = sources.flatMap((source) => {
    const mistake = mistakeOf(source, sources);
    return mistake ? `sources.${source.name}.describes: ${mistake}` : [];
  });
  if (mistakes.length > 0) throw settingsError(origin, mistakes);
}

function mistakeOf(source: Source, sources: Source[]): string | undefined {
  const { describes } = source;
  if (describes === undefined) return undefined;
  if (!listsReplicas(source)) return 'needs the feed that lists your machines. Add instances to feeds.';
  if (describes === source.name) return 'names this source itself. Name the source that lists the nodes.';

  const described = sources.find(({ name }) => name === describes);
  if (!described) {
    const names = sources.filter((other) => listsReplicas(other) && !other.describes).map(({ name }) => name);
    const advice = suggestion(describes, names, 'Add the source that lists the nodes.');
    return `"${describes}" is not a source in these settings. ${advice}`;
  }
  if (!listsReplicas(described)) return `"${describes}" has no clusters, so it has no nodes to describe.`;
  if (described.describes) return `"${describes}" has no nodes of its own, as it describes "${described.describes}".`;
  return undefined;
}
