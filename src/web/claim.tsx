/** A claim as one printable page, which can be sent to the provider. It has no script, and loads nothing. */
import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import { DateTime } from 'luxon';
import { formatDuration } from '../model/duration.ts';
import { clockTime, counted, decimal, exactPrice, money, windowText } from '../model/format.ts';
import {
  type Claim,
  type ClaimOutage,
  type ClaimRow,
  type ClaimTotals,
  claimCaveats,
  claimedClusters,
  claimTotals,
  clusterNamer,
  hasLoss,
  heldWindow,
  rowName,
} from '../queries/claims.ts';
import { isCut } from '../queries/clusters.ts';
import { claim as question } from '../questions/declared/claim.ts';
import { claimOutages, exactTime } from '../questions/declared/claim-outages.ts';
import { describeFilters } from '../settings/filters.ts';
import { RELEASE } from '../settings/release.ts';
import { asset } from './assets.ts';
import type { Served } from './data/claim.ts';
import type { Listing } from './data/listing.ts';
import { Figures } from './parts/boxes.tsx';
import { Document, toDocument } from './parts/page.tsx';
import { csvAddress, sortStateOf } from './parts/question-table.tsx';
import { type Sorting, Table } from './parts/table.tsx';

type Props = Claim & { totals: ClaimTotals; mostRows: number; served?: Served };

const hoursText = (hours: number | null) => decimal(hours, 2);

/** Terms whose value is missing are left out. */
const Definitions = ({ of }: { of: Record<string, Child> }) => (
  <dl class="terms">
    {Object.entries(of).flatMap(([term, value]) => (value ? [<dt>{term}</dt>, <dd>{value}</dd>] : []))}
  </dl>
);

/** Keeps so many of the rows that are largest by a measure, in the order that they had. */
function largest<Row>(rows: Row[], most: number, measure: (row: Row) => number): Row[] {
  const kept = new Set(rows.toSorted((a, b) => measure(b) - measure(a)).slice(0, most));
  return rows.filter((row) => kept.has(row));
}

const CutNote = ({ shown, total, what }: { shown: number; total: number; what: string }) =>
  shown < total ? (
    <p class="note">
      Only {decimal(shown, 0)} of {decimal(total, 0)} {what} are listed: those with the most down time.
    </p>
  ) : null;

/** A served claim is two steps below the overview. */
const ROOT = '../../';

/** Makes the headers of a served claim's table sort it. */
function sortable<Row, Options, Key extends string, Column extends { header: string }>(
  columns: Record<string, Column>,
  listing: Listing<Row, Options, Key> | undefined,
  mostRows: number,
): (Column & { sorting?: Sorting })[] {
  return Object.entries(columns).map(([key, column]) => {
    const state = listing && sortStateOf(listing, key);
    if (!state) return column;
    const { sort, order } = state.next;
    const query = new URLSearchParams({ sort, ...(order && { order }), ...(mostRows === Infinity && { all: 'rows' }) });
    const control = <a href={`?${query}#${listing.name}`}>{column.header}</a>;
    return { ...column, sorting: { direction: state.direction, control } };
  });
}

const Tools = ({ sums, outages }: Served) => (
  <nav aria-label="Pages">
    <a href={`${ROOT}claims`}>All claims</a>
    <a href={ROOT + csvAddress(sums)}>Save the sums as CSV</a>
    <a href={ROOT + csvAddress(outages)}>Save the outages as CSV</a>
  </nav>
);

/** Where the pages serve it, its long tables are cut, and it has links, which are not printed. */
export function renderClaim(ofMonth: Claim, served?: Served): string {
  const mostRows = served?.mostRows ?? Infinity;
  const totals = claimTotals(ofMonth.rows);
  const claim = { ...ofMonth, window: heldWindow(ofMonth.contract, ofMonth.window), totals, mostRows, served };
  const { contract, window, rows } = claim;
  const { provider, customer, reference, currency, sla } = contract;
  const month = DateTime.fromJSDate(window.since, { zone: window.timeZone }).setLocale('en').toFormat('LLLL yyyy');
  const title = `${sla ? 'Claim for service credit' : 'Statement of availability'}, ${month}`;
  const parties = [
    provider && `To ${provider}`,
    customer && `From ${customer}`,
    `Contract ${reference ?? contract.name}`,
  ];
  const amount = (value: number | null) => money(value, currency, 2) ?? 'not known';
  const isShortened = Math.max(rows.filter(hasLoss).length, claim.outages.length) > mostRows;
  const warnings = [
    totals.isSimulated && 'This is simulated data.',
    !totals.isFinal && 'The month is not over, so these figures are provisional.',
    ...claimCaveats(rows),
  ];
  const assets = (
    <>
      <meta
        http-equiv="content-security-policy"
        content="default-src 'none'; style-src 'unsafe-inline'; img-src data:"
      />
      <style>{raw(asset('claim.css').text)}</style>
    </>
  );

  return toDocument(
    <Document title={title} assets={assets}>
      {served && <Tools {...served} />}
      <main>
        <h1>{title}</h1>
        <p class="note">{parties.filter(Boolean).join(' · ')}</p>
        {isShortened && (
          <p class="warning">
            Its lists are shortened here, though the sums count everything. <a href="?all=rows">Open the whole claim</a>{' '}
            to print or send it.
          </p>
        )}
        {warnings.map((warning) => warning && <p class="warning">{warning}</p>)}
        <Figures
          of={{
            ...(sla && { 'Credit claimed': amount(totals.credit) }),
            'Charges for the month': amount(totals.bill),
            'Value of the time lost': amount(totals.lostValue),
            [sla ? 'Down time that counts' : 'Down time']: `${hoursText(totals.downHours)} h`,
          }}
        />
        <h2>Terms</h2>
        <Terms {...claim} />
        <h2 id="sums">{sla ? 'Uptime and credit' : 'Uptime'}</h2>
        <Sums {...claim} />
        <h2 id="outages">Outages</h2>
        <Outages {...claim} />
        <h2 id="hours">The hours of the month</h2>
        <Hours {...claim} />
        <h2>What is not claimed</h2>
        <NotClaimed {...claim} />
        <p class="note">
          Made by gpuledger {RELEASE} on {clockTime(new Date(), 'UTC')} UTC. The charges are worked out from the price
          and the time rented, and are not read from an invoice. Times are those of the polls that saw each change.
        </p>
      </main>
    </Document>,
  );
}

const Terms = ({ contract: { sla, filters, price_per_gpu_hour, currency, committed_gpus }, window }: Claim) => (
  <Definitions
    of={{
      Period: windowText(window),
      Covers: describeFilters(filters) || 'all clusters',
      Price: `${exactPrice(price_per_gpu_hour, currency)} per GPU-hour`,
      Committed: committed_gpus && `${counted(committed_gpus, 'GPU')}, paid for whether listed or not`,
      Uptime:
        sla?.per === 'cluster'
          ? 'For each cluster: its down and missing time, against the hours for which its replicas were rented'
          : 'For each replica: its down and missing time, against the whole period',
      Credit: sla?.credits.map(({ below, percent }) => `${percent}% of its charges below ${below}%`).join('; '),
      'Shortest outage': sla?.min_outage ? formatDuration(sla.min_outage) : null,
    }}
  />
);

function Sums({ contract: { name: contractName, sla, currency }, window, rows, totals, mostRows, served }: Props) {
  const affected = rows.filter(hasLoss);
  const shown = largest(affected, mostRows, (row) => row.down_hours + row.missing_hours);
  const others = rows.length - affected.length;
  const noun = sla?.per ?? 'replica';
  const nameOf = replicaNamer(rows);
  const markets = totals.marketPrices.map(({ gpu, price }) => `${money(price, currency)} for ${gpu}`).join(' and ');
  const { bill, down, uptime, step, credit, lost } = question.columns({
    window,
    currency,
    options: { contract: contractName, month: undefined },
  });
  const name = {
    header: noun === 'cluster' ? 'Cluster' : 'Replica',
    cell: (row: ClaimRow) => (row.replica_id ? nameOf(row) : rowName(row, nameOf(row))),
    isProse: true,
  };
  const columns = sortable({ name, bill, down, uptime, step, credit, lost }, served?.sums, mostRows);
  return (
    <>
      <CutNote shown={shown.length} total={affected.length} what={`affected ${noun}s`} />
      {shown.length > 0 && <Table rows={shown} columns={columns} />}
      {others > 0 && <p>{counted(others, affected.length > 0 ? `other ${noun}` : noun)} had no down time.</p>}
      {!!totals.missingHours && (
        <p>Replicas that were wanted were missing for {hoursText(totals.missingHours)} hours in all.</p>
      )}
      {totals.pricePerHealthyGpuHour && (
        <p>
          Before any credit, a GPU-hour that worked cost {money(totals.pricePerHealthyGpuHour, currency)}.{' '}
          {markets && `The best on-demand price in the market was usually ${markets} in that month.`}{' '}
          {totals.marketCaveat}
        </p>
      )}
    </>
  );
}

/** Returns the function that names a replica, with its cluster only where there are several, or else a cluster. */
function replicaNamer(rows: ClaimRow[]): (row: ClaimRow | ClaimOutage) => string {
  const nameOf = clusterNamer(rows);
  const isAlone = claimedClusters(rows).length === 1;
  return (row) => {
    if (!row.replica_id) return nameOf(row);
    return isAlone ? row.replica_id : `${nameOf(row)}/${row.replica_id}`;
  };
}

function Hours({ rows, mostRows, served }: Props) {
  const hours = (header: string, of: (row: ClaimRow) => number) => ({
    header,
    cell: (row: ClaimRow) => hoursText(of(row)),
    isNumber: true,
  });
  const columns = {
    cluster: { header: 'Cluster', cell: clusterNamer(rows), isProse: true },
    rented: hours('Rented (h)', (row) => row.cluster_rented_hours),
    not_rented: hours('Not rented (h)', (row) => row.cluster_not_rented_hours),
    not_observed: hours('Not observed (h)', (row) => row.cluster_unobserved_hours),
    not_recorded: hours('Not recorded (h)', (row) => row.unrecorded_hours),
  };
  const clusters = claimedClusters(served?.hours.rows ?? rows).filter((row) => row.recorded_as.length > 0);
  return <Table rows={clusters} columns={sortable(columns, served?.hours, mostRows)} />;
}

function Outages({ outages, rows, window, contract, mostRows, served }: Props) {
  if (outages.length === 0) return <p>No replica was seen down.</p>;
  const shown = largest(outages, mostRows, (outage) => outage.down_hours);
  const nameOf = replicaNamer(rows);
  function where(outage: ClaimOutage): string {
    const node = [outage.node_hostname, outage.node_id].find((name) => name && name !== outage.replica_id);
    return [nameOf(outage), node, outage.region].filter(Boolean).join(', ');
  }
  function why({ replica_id, status_reason, excluded_hours, short_hours, other_hours }: ClaimOutage): string {
    const remarks = [
      short_hours > 0 && 'too short to count',
      excluded_hours > 0 && `${hoursText(excluded_hours)} h excluded`,
      other_hours > 0 && `${hoursText(other_hours)} h starting, in maintenance or not observed`,
      !replica_id && contract.sla?.per === 'replica' && 'this earns no credit',
    ].filter(Boolean);
    return `${status_reason ?? 'No reason was given'}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`;
  }
  const declared = claimOutages.columns({
    window,
    currency: contract.currency,
    options: { contract: contract.name, month: undefined },
  });
  const columns = {
    ...declared,
    replica: { header: 'Replica and node', cell: where, isProse: true },
    why: { ...declared.why, cell: why },
  };
  return (
    <>
      <CutNote shown={shown.length} total={outages.length} what="outages" />
      <Table rows={shown} columns={sortable(columns, served?.outages, mostRows)} />
      {shown.some((outage) => isCut(outage, window)) && (
        <p class="note">* It crosses an edge of the period. Only the time inside is counted.</p>
      )}
    </>
  );
}

function NotClaimed({ contract: { sla }, window, totals }: Props) {
  const windows = (sla?.exclude ?? []).filter(({ since, until }) => since < window.until && until > window.since);
  return (
    <Definitions
      of={{
        'Not observed': `${hoursText(totals.unobservedHours)} of the ${hoursText(totals.rentedHours)} replica-hours rented. They count as up.`,
        'Short outages': sla?.min_outage ? `${hoursText(totals.shortHours)} hours.` : null,
        Excluded: windows.length > 0 && [
          `${hoursText(totals.excludedHours)} hours of down time, in these windows:`,
          ...windows.map(({ since, until, reason }) => (
            <div>
              {exactTime(since)} to {exactTime(until)} UTC{reason && `: ${reason}`}
            </div>
          )),
        ],
      }}
    />
  );
}
