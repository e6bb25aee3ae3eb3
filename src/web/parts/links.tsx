import type { Child } from 'hono/jsx';
import { clusterPath, gpuPath, nodePath } from '../../model/page-paths.ts';
import type { OfCluster } from '../../queries/clusters.ts';
import { addressOf, type Changes, useClusterName, useView } from '../view.ts';

/** Leads to another page, with the same window and filters. In the saved report it is plain text. */
export function PageLink({ to, set, children }: { to: string; set?: Changes; children: Child }) {
  const { place } = useView();
  return place ? <a href={addressOf(place, to, set)}>{children}</a> : <span>{children}</span>;
}

interface ViewLinkProps {
  set: Changes;
  isCurrent?: boolean;
  label?: string;
  children: Child;
}

/** Leads to another view of the same page. The script follows it without losing the reader's place. */
export function ViewLink({ set, isCurrent, label, children }: ViewLinkProps) {
  const { place } = useView();
  if (!place) return <span>{children}</span>;
  return (
    <a
      href={addressOf(place, place.path, set)}
      aria-current={isCurrent ? 'true' : undefined}
      aria-label={label}
      data-view
    >
      {children}
    </a>
  );
}

export const GpuLink = ({ gpu, market }: { gpu: string; market?: string }) => (
  <PageLink to={gpuPath(gpu)} set={{ gpus: null, market: market ?? null, label: null }}>
    {gpu}
  </PageLink>
);

/** Committed GPUs that are no one cluster's have no page. */
export function ClusterLink({ of }: { of: OfCluster }) {
  const { source, cluster_id } = of;
  const name = useClusterName()(of);
  if (source === null || cluster_id === null) return <span>{name}</span>;
  return (
    <PageLink to={clusterPath({ source, cluster_id })} set={{ clusters: null }}>
      {name}
    </PageLink>
  );
}

/** `node` may also be the id of a replica, which leads to the node that it was on last. */
export function NodeLink({ source, node, children }: { source: string | null; node: string | null; children: Child }) {
  if (!children) return null;
  if (!source || !node) return <span>{children}</span>;
  return (
    <PageLink to={nodePath(source, node)} set={{ nodes: null }}>
      {children}
    </PageLink>
  );
}

/** Leads to the parts of a long page, each of which is under its id. */
export const Jumps = ({ to }: { to: Record<string, string | false | null | undefined> }) => (
  <nav class="jumps" aria-label="On this page">
    {Object.entries(to).map(([id, text]) => text && <a href={`#${id}`}>{text}</a>)}
  </nav>
);

interface ViewFormProps {
  changes: string[];
  id?: string;
  /** The script sends such a form at each change, with no button. */
  isLive?: boolean;
  children: Child;
}

/** A form that changes some names of the query, and keeps the others. */
export function ViewForm({ changes, id, isLive, children }: ViewFormProps) {
  const kept = Object.entries(useView().place?.query ?? {}).filter(([name]) => !changes.includes(name));
  // Without "off", a browser that goes back fills in what was last chosen, and not what the page shows.
  return (
    <form id={id} class="fields" autocomplete="off" data-view data-live={isLive}>
      {kept.map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      {children}
    </form>
  );
}
