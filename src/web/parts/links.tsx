import type { Child } from 'hono/jsx';
import { addressOf, type Changes, pathOf, useView } from '../view.ts';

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
  <PageLink to={pathOf('gpus', gpu)} set={{ gpus: null, market: market ?? null }}>
    {gpu}
  </PageLink>
);

export const ClusterLink = ({ of }: { of: { source: string; cluster_id: string; cluster: string } }) => (
  <PageLink to={pathOf('clusters', of.source, of.cluster_id)} set={{ clusters: null }}>
    {of.cluster}
  </PageLink>
);

/** A form that changes some names of the query, and keeps the others. */
export function ViewForm({ changes, children }: { changes: string[]; children: Child }) {
  const kept = Object.entries(useView().place?.query ?? {}).filter(([name]) => !changes.includes(name));
  // Without "off", a browser that goes back fills in what was last chosen, and not what the page shows.
  return (
    <form class="fields" autocomplete="off" data-view>
      {kept.map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      {children}
    </form>
  );
}
