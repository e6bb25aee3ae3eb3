import { expect, test } from 'vitest';
import { shellOn } from '../support/cli.ts';
import { importText } from '../support/import.ts';
import { freshLedger } from '../support/ledger.ts';

const hour = (number) => new Date(Date.UTC(2026, 0, 1, number)).toJSON();
const WINDOW = `'${hour(0)}', '${hour(10)}'`;

async function load(ledger, source, columns, rows, options) {
  const lines = rows.map(([at, rest]) => `${hour(at)},${source},8,${rest}`);
  const text = [`time,cluster,gpu_count,replica_id,state,${columns}`, ...lines].join('\n');
  await importText(ledger, 'replicas', text, { source, ...options });
}

/** In ten hours, a is down for two and c is preempted after six. d has a provider with no word for a fault. */
async function rentedMachines() {
  const ledger = await freshLedger();
  const rows = [
    [0, 'a,up,Lambda Labs,,'],
    [0, 'c,up,lambda,,'],
    [0, 'd,up,digitalocean,,false'],
    [2, 'a,down,Lambda Labs,,'],
    [4, 'a,up,Lambda Labs,,'],
    [6, 'c,down,lambda,true,'],
    [10, 'a,up,Lambda Labs,,'],
  ];
  await load(ledger, 'pods', 'provider,is_preempted,reports_faults', rows, { changes: true, autoscaled: true });
  return ledger;
}

const table = async (ledger, query) => (await ledger.rows(query)).map(Object.values);

test('a preemption is counted apart from faults, and lowers no uptime', async () => {
  const ledger = await rentedMachines();
  const columns = 'name, up_hours, down_hours, uptime_ratio, outages, preemptions, lost_gpu_hours, reports_faults';
  expect(await table(ledger, `select ${columns} from reliability(${WINDOW}, 'provider')`)).toEqual([
    ['digitalocean', 10, 0, 1, 0, 0, 0, false],
    ['lambda', 14, 2, 14 / 16, 1, 1, 16, true],
  ]);
  expect(await table(ledger, `select ${columns} from reliability(${WINDOW}, 'all')`)).toEqual([
    ['all', 24, 2, 24 / 26, 1, 1, 16, false],
  ]);
  expect(await table(ledger, 'select replica_id, provider, is_preempted, lost_gpu_hours from outages')).toEqual([
    ['a', 'lambda', false, 16],
    ['c', 'lambda', true, 0],
  ]);
});

test('the command marks an uptime that is an upper bound, and says why', async () => {
  const { succeed } = shellOn(await rentedMachines());
  const { stdout, stderr } = await succeed('reliability', '--per', 'provider', '--since', hour(0), '--until', hour(10));
  expect(stdout).toMatch(/digitalocean .*≤ 100\.00%/);
  expect(stdout).toMatch(/lambda +2 +87\.50% +1 +1 /);
  expect(stdout + stderr).toContain('upper bound');
});

test("time goes to the provider of the contract that held then, with missing and unknown time, and adds up to all's", async () => {
  const ledger = await freshLedger();
  const snapshots = [0, 1, 2, 3, 4, 5, 6, 9].flatMap((at) => [[at, 'a,up,2'], ...(at < 2 ? [[at, 'b,up,2']] : [])]);
  await load(ledger, 'hpc', 'replicas_wanted', snapshots, { staleAfterMs: 3_600_000 });
  const terms = { price_per_gpu_hour: 1, currency: 'USD', filters: {} };
  const contracts = JSON.stringify([
    { ...terms, name: 'first', provider: 'acme', until: hour(3) },
    { ...terms, name: 'second', provider: 'zenith', since: hour(3), until: hour(5) },
  ]);
  const figures = (per) =>
    table(
      ledger,
      `select name, up_hours, missing_replica_hours, unknown_hours, lost_gpu_hours
      from reliability(${WINDOW}, '${per}', contracts => '${contracts}')`,
    );
  expect(await figures('provider')).toEqual([
    ['acme', 5, 1, 0, 8],
    ['hpc', 3, 3, 2, 24],
    ['zenith', 2, 2, 0, 16],
  ]);
  expect(await figures('all')).toEqual([['all', 10, 6, 2, 48]]);
});
