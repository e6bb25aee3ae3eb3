/**
 * Claims, spend and reliability against a plain model. The histories have gaps, renames, namesakes, replacements, own prices
 * and partial use, and are pruned. The contracts have renewals, overlaps, committed GPUs and two currencies.
 */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPastVacancies } from '../../src/app/upgrades/vacancies.ts';
import { prune } from '../../src/ledger/prune.ts';
import { groupBy } from '../../src/model/groups.ts';
import { answersTo, freshLedger, recordRates } from '../support/ledger.ts';
import { expectRows, range, sum, TICK_HOURS, TICK_MS } from '../support/ticks.ts';
import { claimOf, clusterOf, clustersNamed, reliabilityOf } from './claims-model.ts';
import { CLUSTER_IDS, contractsOf, histories, question, recordAnew, storeContractsOf } from './fleet-histories.ts';
import { spendOf } from './spend-model.ts';

const CREDITS = { 95: 25, 80: 50, 50: 100 };

/** A month ends at this tick. */
const APRIL = 16;
const timeAt = (tick) => new Date(Date.parse('2026-04-01Z') + (tick - APRIL) * TICK_MS);
const periodOf = ({ since, until }) => `'${timeAt(since).toJSON()}', '${timeAt(until).toJSON()}'`;

/** The upgrade from stored format 2 must find the same vacancies in the spans as the polls did. */
async function expectUpgradeToAgree(ledger) {
  const query = ['select * from gpuledger_private.vacancy_spans'];
  const recorded = await answersTo(ledger, query);
  const [rows] = await ledger.column('select json_agg(span)::text from gpuledger_private.vacancy_spans span');
  await ledger.rows('delete from gpuledger_private.vacancy_spans');
  await findPastVacancies(ledger.db);
  // That format had no prices.
  const unknown = { missing_since: null, price_per_hour: null, currency: null };
  const comparable = ([[, rows]]) => rows.map((row) => JSON.stringify({ ...JSON.parse(row), ...unknown })).sort();
  expect(comparable(await answersTo(ledger, query))).toEqual(comparable(recorded));
  await ledger.rows('delete from gpuledger_private.vacancy_spans');
  await ledger.rows(
    'insert into gpuledger_private.vacancy_spans select * from json_populate_recordset(null::gpuledger_private.vacancy_spans, $1::text::json)',
    rows,
  );
}

const ADDED_UP = ['gpu_hours', 'cost', 'down_cost', 'idle_cost', 'used_gpu_hours', 'unpriced_gpu_hours'];
const totalsOf = (rows) => Object.fromEntries(ADDED_UP.map((name) => [name, sum(rows.map((row) => row[name] ?? 0))]));

/** Adds up some rows of one cluster's claim, as `claim_totals` does. */
function claimTotalOf(rows) {
  const known = (name) =>
    rows.some((row) => row[name] === null) ? null : expect.closeTo(sum(rows.map((row) => row[name])), 9);
  const sums = ['bill', 'credit', 'lost_value', 'down_hours', 'rented_hours', 'shortfall_gpu_hours'];
  const hours = ['unrecorded_hours', 'unattributed_hours', 'cluster_unobserved_hours', 'shared_hours'];
  const alike = ['cluster', 'recorded_as', 'is_final', 'shared_with', ...hours];
  return {
    ...Object.fromEntries([...alike.map((name) => [name, rows[0][name]]), ...sums.map((name) => [name, known(name)])]),
    claim_rows: rows.length,
    reports_faults: rows.every((row) => row.reports_faults),
  };
}

/** Each cluster's total is the sum of its rows in the whole claim, also when it is asked for by itself. */
async function expectTotalsToAgree(ledger, terms) {
  const whole = await ledger.rows(`select * from claim(${terms}) order by cluster, recorded_as`);
  const totals = [...groupBy(whole, (row) => row.recorded_as[0]).values()].map(claimTotalOf);
  expect(await ledger.rows(`select * from claim_totals(${terms})`)).toEqual(totals);
  for (const ref of CLUSTER_IDS.flatMap((id) => [`east/${id}`, `archive/${id}`])) {
    const own = totals.filter((total) => total.recorded_as.includes(ref));
    expect(await ledger.rows(`select * from claim_totals(${terms}, only_cluster => $1)`, ref)).toEqual(own);
  }
}

/** Returns the query that pruning must leave as it is. */
async function expectSpendToAgree(ledger, clusters, window, { contracts: drawn, hasRateInMarch }) {
  const contracts = contractsOf(drawn);
  await storeContractsOf(ledger, contracts, timeAt);
  await recordRates(ledger, { ...(hasRateInMarch && { '2026-03-27': { USD: 2 } }), '2026-04-01': { USD: 4 } });
  const euro = (tick) => (tick >= APRIL ? 4 : hasRateInMarch && 2) || null;
  const months = {
    '2026-03': { since: window.since, until: Math.min(window.until, APRIL) },
    '2026-04': { since: Math.max(window.since, APRIL), until: window.until },
  };
  const expected = spendOf(clusters, months, contracts, (currency, tick) => (currency === 'EUR' ? euro(tick) : 1));

  const period = periodOf(window);
  const groupings = ['provider', 'contract', 'cluster', 'replica', 'gpu', 'month', 'all'];
  const rows = await ledger.rows(`select * from unnest('{${groupings}}'::text[]) per, spend(${period}, per)`);
  const rowsPer = (per) => rows.filter((row) => row.per === per);
  for (const [per, modelled] of Object.entries(expected)) expectRows(rowsPer(per), modelled);
  for (const per of groupings) expect(totalsOf(rowsPer(per)), per).toEqual(totalsOf(rowsPer('all')));

  const year = await ledger.rows("select * from spend('2025-05-01Z', '2026-05-01Z', 'all')");
  const byMonth = await ledger.rows(`
    select * from (values ('2026-03-01Z'::timestamptz, '2026-04-01Z'::timestamptz), ('2026-04-01Z', '2026-05-01Z'))
      month (since, until), spend(since, until, 'contract')`);
  expect(totalsOf(byMonth)).toEqual(totalsOf(year));

  // A claim is about one month, is in its contract's currency, and knows of no other contract.
  const lastMonth = periodOf(window.until > APRIL ? months['2026-04'] : window);
  const compared = await ledger.rows(`
    select
      (
        select coalesce(sum(bill), 0)
        from claim(
          ${lastMonth}, price_per_gpu_hour, committed_gpus => committed_gpus, contract_since => since, contract_until => until,
          clusters => wanted.clusters, sources => wanted.sources, nodes => wanted.nodes
        )
      ) as bill,
      (
        select coalesce(sum(cost), 0)
        from spend(${lastMonth}, 'contract', in_currency => currency, contracts => jsonb_build_array(to_jsonb(contract))) spent
        where spent.name = contract.name
      ) as cost
    from contracts contract, jsonb_to_record(filters) as wanted (clusters text[], sources text[], nodes text[])`);
  for (const { bill, cost } of compared) expect(bill).toBe(cost);
  return `select * from spend(${period}, 'replica')`;
}

test('claims, spend and reliability are those of the model, before and after pruning', async () => {
  const ledger = await freshLedger();

  const property = fc.asyncProperty(histories, question, async (sources, asked) => {
    await recordAnew(ledger, sources, timeAt);
    await expectUpgradeToAgree(ledger);

    const window = { since: asked.since, until: asked.since + asked.length };
    const all = sources.flatMap((source) => CLUSTER_IDS.map((id) => clusterOf(source, id)));
    const seen = all.filter(({ sightings }) => sightings.length > 0);
    const clusters = asked.name ? clustersNamed(seen, asked.name, window) : seen;
    const terms = { ...asked, credits: CREDITS, excluded: range(asked.excludedFrom, asked.excludedFrom + 2) };

    const period = periodOf(window);
    // It names the sources, so that it covers the replicas with their own prices too.
    const filter = `clusters => ${asked.name ? `'{${asked.name}}'` : 'null'}, sources => '{east,west,archive}'`;
    const sla = `min_outage => '${asked.minOutageTicks * TICK_HOURS} hours',
      excluded => '{[${timeAt(asked.excludedFrom).toJSON()},${timeAt(asked.excludedFrom + 2).toJSON()})}', ${filter}`;
    const claimPer = (per) =>
      `select * from claim(${period}, 1, 'USD', '${per}', '${JSON.stringify(CREDITS)}', ${sla})`;
    const queries = [
      claimPer('replica'),
      claimPer('cluster'),
      `select * from claim_outages(${period}, ${sla})`,
      `select * from reliability(${period}, 'cluster', ${filter})`,
      await expectSpendToAgree(ledger, seen, window, asked),
    ];
    const answers = await answersTo(ledger, queries);
    const [perReplica, perCluster, outages, reliability] = answers.map(([, rows]) =>
      rows.map((row) => JSON.parse(row)),
    );

    const isRented = ({ rented_hours }) => rented_hours > 0;
    expectRows(perReplica.filter(isRented), claimOf(clusters, window, { ...terms, per: 'replica' }));
    expectRows(perCluster.filter(isRented), claimOf(clusters, window, { ...terms, per: 'cluster' }));
    for (const row of perCluster) {
      const parts = [
        'cluster_rented_hours',
        'cluster_not_rented_hours',
        'cluster_unobserved_hours',
        'unrecorded_hours',
      ];
      expect(sum(parts.map((part) => row[part]))).toBeCloseTo(asked.length * TICK_HOURS);
    }
    const downHoursIn = (rows) => sum(rows.map(({ down_hours }) => down_hours));
    expect(downHoursIn(outages)).toBeCloseTo(downHoursIn(perCluster));
    const expected = reliabilityOf(clusters, window);
    const isKnown = (row) =>
      row.uptime_ratio !== null || expected.some(({ source, id }) => source === row.source && id === row.id);
    expectRows(reliability.filter(isKnown), expected);

    const committed = `credits => '${JSON.stringify(CREDITS)}', committed_gpus => ${asked.contracts[0].committed}`;
    await expectTotalsToAgree(ledger, `${period}, 1, ${sla}, ${committed}`);

    await prune(ledger.db, timeAt(window.since));
    expect(await answersTo(ledger, queries)).toEqual(answers);
  });
  await fc.assert(property, {
    seed: 20_261_101,
    numRuns: 30,
    endOnFailure: true,
  });
});
