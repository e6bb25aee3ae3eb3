import { UPPER_BOUND_NOTE } from '../../queries/clusters.ts';
import { argumentsOf, select } from '../../queries/select.ts';
import { reliability } from '../../questions/declared/reliability.ts';
import { filtersOf } from '../../settings/filters.ts';
import type { PageScope } from '../address.ts';
import { type Cluster, loadClusters } from '../data/fleet.ts';
import { loadListing } from '../data/listing.ts';
import { Problems } from '../parts/attention.tsx';
import { Card, Section } from '../parts/boxes.tsx';
import { ClusterCards } from '../parts/clusters.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { ClusterLink, Jumps } from '../parts/links.tsx';
import { QuestionTable } from '../parts/question-table.tsx';
import { useEnding } from '../view.ts';
import type { Page } from './page.ts';

/** The maps are of the window's end, so that a reader can go back to an outage, and so that an archive has them too. */
async function load(scope: PageScope) {
  const figures = loadListing(scope, 'reliability', reliability);
  const then = scope.window.endsNow ? {} : { fleet: select(scope.db, 'fleet_at', argumentsOf(scope)), unknown: [] };
  const overWindow = figures.then(({ rows }) => rows);
  const [clusters, listing] = await Promise.all([loadClusters(scope, { ...then, overWindow }), figures]);
  return { clusters, reliability: listing };
}

const Maps = ({ clusters }: { clusters: Cluster[] }) => (
  <Section
    id="nodes"
    title={`Nodes ${useEnding()}`}
    note="Each cluster's replicas by state and use, with the least healthy cluster first."
  >
    <ClusterCards clusters={clusters} withMaps />
  </Section>
);

export const clustersPage: Page<Awaited<ReturnType<typeof load>>> = {
  path: 'clusters',
  uses: { kind: 'clusters', filters: filtersOf('clusters'), hasWindow: true, hasMoney: false },
  load,
  title: () => 'Clusters',
  draw: ({ clusters, reliability }) => (
    <>
      <Problems />
      <h1>Clusters</h1>
      <Toolbar />
      {reliability.total > 0 && <Jumps to={{ nodes: 'Nodes', reliability: 'Reliability' }} />}
      <Maps clusters={clusters} />
      {reliability.total > 0 && (
        <Section id="reliability" title="Reliability over the window">
          <Card>
            <QuestionTable
              of={reliability}
              noun="clusters"
              which="least reliable"
              cells={{ name: (row) => <ClusterLink of={row} /> }}
              notes={(shown) => [shown.some((row) => !row.reports_faults) && UPPER_BOUND_NOTE]}
            />
          </Card>
        </Section>
      )}
    </>
  ),
};
