/** A map of a cluster's replicas by state and use. A few are tiles with names, and many are blocks of small cells. */
import { counted, fractionalCount } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { nodePath } from '../../model/page-paths.ts';
import { nodeKeyOf } from '../../queries/clusters.ts';
import { type Cluster, isUnwell, type Replica } from '../data/fleet.ts';
import { Legend } from '../parts/boxes.tsx';
import { NodeLink } from '../parts/links.tsx';
import { addressOf, idOf, useView } from '../view.ts';
import { BLOCK_SIDE, type BlockCells } from './readings.ts';

const MOST_TILES = 48;
/** Beside the blocks, so many of the replicas that are unwell have a tile too. */
const MOST_UNWELL_TILES = 12;

/** These are the kinds of cell in the order of the legend, each under its tone. */
const KINDS = {
  down: 'down',
  unknown: 'unknown',
  starting: 'starting',
  maintenance: 'in maintenance',
  stopped: 'stopped',
  'use-idle': 'idle',
  'use-low': 'under half used',
  'use-high': 'at least half used',
  up: 'up',
};
type Kind = keyof typeof KINDS;

interface Cell {
  name: string;
  node: string;
  kind: Kind;
  text: string;
  isUnwell: boolean;
}

function cellOf(replica: Replica): Cell {
  const { replica_id: name, state, gpu_count: gpus, reason } = replica;
  const cell = { name, node: nodeKeyOf(replica), isUnwell: isUnwell(replica) };
  const used = replica.gpus_busy ?? replica.gpus_allocated;
  if (replica.is_preempted) return { ...cell, kind: 'stopped', text: 'preempted' };
  if (state !== 'up') {
    const kind = Object.keys(KINDS).find((each): each is Kind => each === state) ?? 'unknown';
    return { ...cell, kind, text: reason && reason !== state ? `${state}: ${reason}` : state };
  }
  if (used === null || !gpus) return { ...cell, kind: 'up', text: 'up' };
  const kind = used === 0 ? 'use-idle' : used < gpus / 2 ? 'use-low' : 'use-high';
  return { ...cell, kind, text: `${fractionalCount(used)} of ${gpus} used` };
}

/** Nodes of one rack mostly have neighbouring names, so a rack that has failed shows as a run of cells. */
const byName = new Intl.Collator('en', { numeric: true }).compare;

function cellsOf({ replicas, stale_replicas }: Cluster): Cell[] {
  const stale = stale_replicas.map(
    (name): Cell => ({ name, node: name, kind: 'unknown', text: 'not observed', isUnwell: true }),
  );
  return [...replicas.map(cellOf), ...stale].sort((a, b) => byName(a.name, b.name));
}

const Tiles = ({ cluster, cells }: { cluster: Cluster; cells: Cell[] }) => (
  <ul class="node-tiles">
    {cells.map(({ name, node, kind, text }) => (
      <li id={idOf('tile', cluster.source, cluster.cluster_id, name)} class={`tone-${kind}`} title={`${name}, ${text}`}>
        <NodeLink source={cluster.source} node={node}>
          <b>{name}</b> <span class="cut">{text}</span>
        </NodeLink>
      </li>
    ))}
  </ul>
);

/** Each cell is a line of no length with square ends, which is the shortest way to write a square. */
function Block({ cells }: { cells: Cell[] }) {
  const texts = [...new Set(cells.map(({ text }) => text))];
  const packed: BlockCells = {
    names: cells.map(({ name }) => name),
    texts,
    textOfEach: cells.map(({ text }) => texts.indexOf(text)),
  };
  const places = groupBy([...cells.entries()], ([, { kind }]) => kind);
  return (
    <div>
      <svg viewBox={`-.5 -.5 ${BLOCK_SIDE} ${BLOCK_SIDE}`} data-cells={JSON.stringify(packed)} aria-hidden="true">
        {[...places].map(([kind, own]) => (
          <path
            class={`tone-${kind}`}
            d={own.map(([place]) => `M${place % BLOCK_SIDE} ${Math.floor(place / BLOCK_SIDE)}h0`).join('')}
          />
        ))}
      </svg>
      <span class="cut">{cells[0]?.name}</span>
    </div>
  );
}

function Blocks({ cluster, cells }: { cluster: Cluster; cells: Cell[] }) {
  const { place } = useView();
  const blocks = groupBy([...cells.entries()], ([index]) => Math.floor(index / BLOCK_SIDE ** 2));
  return (
    <div
      class="node-blocks"
      role="img"
      aria-label={`${counted(cells.length, 'replica')}, in the order of their names`}
      data-address={place && addressOf(place, nodePath(cluster.source, ''), { nodes: null })}
    >
      {[...blocks.values()].map((own) => (
        <Block cells={own.map(([, cell]) => cell)} />
      ))}
    </div>
  );
}

export function NodeMap({ cluster }: { cluster: Cluster }) {
  const cells = cellsOf(cluster);
  if (cells.length === 0) return null;
  const byKind = groupBy<Cell, string>(cells, ({ kind }) => kind);
  const entries = Object.entries(KINDS).flatMap(([kind, text]): [string, string][] => {
    const count = byKind.get(kind)?.length;
    return count ? [[kind, `${fractionalCount(count)} ${text}`]] : [];
  });
  const isLarge = cells.length > MOST_TILES;
  const unwell = cells.filter((cell) => cell.isUnwell);
  const tiles = isLarge ? unwell.slice(0, MOST_UNWELL_TILES) : cells;
  return (
    <div class="node-map">
      <Legend entries={entries} />
      {tiles.length > 0 && <Tiles cluster={cluster} cells={tiles} />}
      {isLarge && <Blocks cluster={cluster} cells={cells} />}
      {tiles.length < unwell.length && (
        <p class="note">
          {tiles.length} of the {fractionalCount(unwell.length)} replicas that need attention are named. The map has
          them all.
        </p>
      )}
    </div>
  );
}
