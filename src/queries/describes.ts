/** Sentences about the hosts of a source with `describes` that the other answers do not show. */
import type { Database } from '../database/connect.ts';
import { someOf } from '../model/format.ts';
import { groupBy } from '../model/groups.ts';
import { type Row, select } from './select.ts';

type Host = Row<'described_nodes'>;

export async function describesRemarks(db: Database): Promise<string[]> {
  const hosts = await select(db, 'described_nodes', {});
  // A host may be listed for a while after its node has left.
  const running = hosts.filter(({ host_state }) => host_state !== 'stopped' && host_state !== 'unknown');
  return [...groupBy(running, remarkOn)].flatMap(([remark, own]) =>
    remark ? `${remark}: ${someOf(own.map(nameOf))}.` : [],
  );
}

function remarkOn({ source, describes, problem, is_machine, host_state, node_state }: Host): string | null {
  const hosts = `These ${is_machine ? 'machines' : 'hosts'} of ${source}`;
  const outcome = is_machine ? 'they count by themselves' : 'their use counts nowhere';
  if (problem === 'no_node') return `${hosts} match no node of ${describes}, so ${outcome}`;
  if (problem === 'ambiguous')
    return `${hosts} have a name that two nodes of ${describes} or two of them share, so ${outcome}`;
  return host_state === 'down' && node_state === 'up'
    ? `${hosts} are down, but count as up, as ${describes} says`
    : null;
}

function nameOf({ host, host_status_reason }: Host): string {
  return host_status_reason ? `${host} (${host_status_reason})` : host;
}
