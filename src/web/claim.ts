/** A claim as one printable page, which can be sent to the provider. It has no script, and loads nothing. */
import { readFileSync } from 'node:fs';
import { DateTime } from 'luxon';
import { formatDuration } from '../model/duration.ts';
import { clockTime, counted, decimal, exactPrice, money, uptimeText } from '../model/format.ts';
import {
  type ClaimOutage,
  type ClaimRow,
  type ClaimTotals,
  claimCaveats,
  claimTotals,
  hasLoss,
} from '../queries/claims.ts';
import type { Window } from '../queries/window.ts';
import type { Contract } from '../settings/contracts.ts';
import { describeFilters } from '../settings/filters.ts';
import { packagePath, RELEASE } from '../settings/release.ts';
import { type Content, Html, html } from './html.ts';
import { type TableColumn, table } from './parts.ts';

export interface Claim {
  contract: Contract;
  window: Window;
  rows: ClaimRow[];
  outages: ClaimOutage[];
}

const utc = (time: Date | null) => time && DateTime.fromJSDate(time, { zone: 'UTC' }).toFormat('yyyy-MM-dd HH:mm:ss');
const hoursText = (hours: number | null) => decimal(hours, 2);

/** Pairs whose value is missing are left out. */
const definitions = (style: string, pairs: [string, Content][]) =>
  html`<dl class="${style}">${pairs.flatMap(([term, value]) => {
    const pair = html`<dt>${term}</dt><dd>${value}</dd>`;
    return value ? (style === 'sums' ? html`<div>${pair}</div>` : pair) : [];
  })}</dl>`;

export function renderClaim(claim: Claim): string {
  const { contract, window, rows } = claim;
  const { provider, customer, reference, currency, sla } = contract;
  const totals = claimTotals(rows);
  const month = DateTime.fromJSDate(window.since, { zone: window.timeZone }).setLocale('en').toFormat('LLLL yyyy');
  const title = `${sla ? 'Claim for service credit' : 'Statement of availability'}, ${month}`;
  const parties = [
    provider && `To ${provider}`,
    customer && `From ${customer}`,
    `Contract ${reference ?? contract.name}`,
  ];
  const amount = (value: number | null) => money(value, currency, 2) ?? 'not known';

  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title}</title>
  <style>${new Html(readFileSync(packagePath('dist/web/claim.css'), 'utf8'))}</style>
</head>
<body>
  <main>
    <h1>${title}</h1>
    <p class="note">${parties.filter(Boolean).join(' · ')}</p>
    ${totals.isSimulated && html`<p class="warning">This is simulated data.</p>`}
    ${!totals.isFinal && html`<p class="warning">The month is not over, so these figures are provisional.</p>`}
    ${claimCaveats(rows).map((caveat) => html`<p class="warning">${caveat}</p>`)}
    ${definitions('sums', [
      ['Credit claimed', sla && amount(totals.credit)],
      ['Charges for the month', amount(totals.bill)],
      ['Value of the time lost', amount(totals.lostValue)],
      [sla ? 'Down time that counts' : 'Down time', `${hoursText(totals.downHours)} h`],
    ])}
    <h2>Terms</h2>
    ${terms(claim)}
    <h2>${sla ? 'Uptime and credit' : 'Uptime'}</h2>
    ${sums(claim, totals)}
    <h2>Outages</h2>
    ${outageList(claim)}
    <h2>What is not claimed</h2>
    ${notClaimed(claim, totals)}
    <p class="note">Made by gpuledger ${RELEASE} on ${clockTime(new Date(), 'UTC')} UTC. The charges are worked out from
      the price and the time rented, and are not read from an invoice. Times are those of the polls that saw each change.</p>
  </main>
</body>
</html>
`.source;
}

function terms({ contract: { sla, filters, price_per_gpu_hour, currency }, window }: Claim): Html {
  const measure =
    sla?.per === 'cluster'
      ? 'For each cluster: its down and missing time, against the hours for which its replicas were rented'
      : 'For each replica: its down time, against the whole month';
  return definitions('terms', [
    [
      'Period',
      `${clockTime(window.since, window.timeZone)} to ${clockTime(window.until, window.timeZone)} (${window.timeZone})`,
    ],
    ['Covers', describeFilters(filters) || 'all clusters'],
    ['Price', `${exactPrice(price_per_gpu_hour, currency)} per GPU-hour`],
    ['Uptime', measure],
    ['Credit', sla?.credits.map(({ below, percent }) => `${percent}% of its charges below ${below}%`).join('; ')],
    ['Shortest outage', sla?.min_outage ? formatDuration(sla.min_outage) : null],
  ]);
}

function sums({ contract: { sla, currency }, rows }: Claim, totals: ClaimTotals): Html {
  const affected = rows.filter(hasLoss);
  const [others, noun] = [rows.length - affected.length, sla?.per ?? 'replica'];
  const credit: TableColumn<ClaimRow>[] = [
    ['Step', (row) => (row.credit_percent ? `${row.credit_percent}%` : null), 'number'],
    ['Credit', (row) => money(row.credit || null, currency, 2), 'number'],
  ];
  const columns: TableColumn<ClaimRow>[] = [
    [noun === 'cluster' ? 'Cluster' : 'Replica', (row) => nameIn(rows, row), 'prose'],
    ['Charges', (row) => money(row.bill, currency, 2), 'number'],
    ['Down (h)', (row) => hoursText(row.down_hours), 'number'],
    ['Uptime', (row) => uptimeText(row.uptime_ratio), 'number'],
    ...(sla ? credit : []),
    ['Value lost', (row) => money(row.lost_value, currency, 2), 'number'],
  ];
  const markets = totals.marketPrices.map(({ gpu, price }) => `${money(price, currency)} for ${gpu}`).join(' and ');
  return html`
    ${affected.length > 0 && table(affected, columns)}
    ${others > 0 && html`<p>${counted(others, affected.length > 0 ? `other ${noun}` : noun)} had no down time.</p>`}
    ${!!totals.missingHours && html`<p>Replicas that were wanted were missing for ${hoursText(totals.missingHours)} hours in all.</p>`}
    ${
      totals.pricePerHealthyGpuHour &&
      html`<p>Before any credit, a GPU-hour that worked cost ${money(totals.pricePerHealthyGpuHour, currency)}.
        ${markets && `The best on-demand price in the market was usually ${markets}.`}</p>`
    }`;
}

/** A replica is named with its cluster only where there are several. */
function nameIn(
  rows: ClaimRow[],
  { cluster, replica_id, name }: { cluster: string; replica_id: string | null; name?: string },
) {
  const isAlone = rows.every((row) => row.cluster === cluster);
  return replica_id ? (isAlone ? replica_id : `${cluster}/${replica_id}`) : (name ?? cluster);
}

function outageList({ outages, rows, window, contract }: Claim): Html {
  if (outages.length === 0) return html`<p>No replica was seen down.</p>`;
  const isCut = ({ started_at, ended_at }: ClaimOutage) =>
    started_at < window.since || (ended_at ?? new Date()) > window.until;
  function where(outage: ClaimOutage): string {
    const node = [outage.node_hostname, outage.node_id].find((name) => name && name !== outage.replica_id);
    return [nameIn(rows, outage), node, outage.region].filter(Boolean).join(', ');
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
  return html`
    ${table(outages, [
      ['Replica and node', where, 'prose'],
      ['From (UTC)', (outage) => utc(outage.started_at), 'number'],
      ['To (UTC)', (outage) => utc(outage.ended_at) ?? 'still down', 'number'],
      ['Counts (h)', (outage) => `${isCut(outage) ? '*' : ''}${hoursText(outage.down_hours)}`, 'number'],
      ['Reason', why, 'prose'],
    ])}
    ${outages.some(isCut) && html`<p class="note">* It crosses an edge of the month. Only the time inside is counted.</p>`}`;
}

function notClaimed({ contract: { sla }, window }: Claim, totals: ClaimTotals): Html {
  const windows = (sla?.exclude ?? []).filter(({ since, until }) => since < window.until && until > window.since);
  const windowText = ({ since, until, reason }: (typeof windows)[number]) =>
    html`<br>${utc(since)} to ${utc(until)} UTC${reason && `: ${reason}`}`;
  return definitions('terms', [
    [
      'Not observed',
      `${hoursText(totals.unobservedHours)} of the ${hoursText(totals.rentedHours)} replica-hours rented. They count as up.`,
    ],
    ['Short outages', sla?.min_outage ? `${hoursText(totals.shortHours)} hours.` : null],
    [
      'Excluded',
      windows.length > 0 &&
        html`${hoursText(totals.excludedHours)} hours of down time, in these windows:${windows.map(windowText)}`,
    ],
  ]);
}
