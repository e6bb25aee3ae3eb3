import { expect, test } from 'vitest';
import { storeContracts } from '../../src/ledger/contracts.ts';
import { contractsInForce, contractsJson, whyStoredDiffer } from '../../src/queries/contracts.ts';
import { contractOf, ledgerOf } from '../support/claims.ts';
import { shellOn } from '../support/cli.ts';
import { freshLedger } from '../support/ledger.ts';
import { connectAsReader } from '../support/roles.ts';

const IN_NOVEMBER = ['--month', '2026-11'];
const COST = "select cost from spend('2026-11-01Z', '2026-12-01Z')";

test('stored contracts are read back with all their terms, whichever are given', async () => {
  const { db } = await freshLedger();
  const credits = { 99.5: 10, 99: 30 };
  const window = { since: '2026-11-03', until: '2026-11-04' };
  const contracts = [
    {},
    { sla: { credits } },
    {
      sla: {
        credits,
        per: 'cluster',
        min_outage: '1h 2m 3s 4ms',
        exclude: [window, { ...window, reason: 'announced' }],
      },
    },
    {
      ...window,
      committed_gpus: 8,
      time_zone: 'Asia/Calcutta',
      currency: 'JPY',
      provider: 'Acme',
      customer: 'Us',
      reference: 12,
    },
    { clusters: ['a, b'], gpus: 'H100', regions: 'us', sources: 'hpc', nodes: 7 },
  ].map(contractOf);
  await storeContracts(db, contractsJson(contracts));
  expect(await contractsInForce(db, undefined)).toEqual(contracts);
  expect(await whyStoredDiffer(db, contracts)).toBeNull();
});

test('a command that writes stores the contracts in their order, and settings with no such key leave them', async () => {
  const ledger = await ledgerOf(1, [0, { a: 'up' }]);
  const user = shellOn(ledger);
  user.write('gpuledger.yaml', 'contracts:\n  2027: { price_per_gpu_hour: 1 }\n  2026: { price_per_gpu_hour: 2 }');
  await user.succeed('migrate');
  expect(await ledger.column('select name from contracts order by place')).toEqual(['2027', '2026']);

  user.write('gpuledger.yaml', { currency: 'USD' });
  await user.succeed('migrate');
  const [spent, claimed] = await Promise.all([
    user.json('spend', ...IN_NOVEMBER),
    user.json('claim', '2026', ...IN_NOVEMBER),
  ]);
  expect([spent[0].cost, claimed[0].bill]).toEqual([5760, 11_520]);

  user.write('gpuledger.yaml', 'contracts:');
  await user.succeed('migrate');
  expect(await ledger.column(COST)).toEqual([null]);
});

test("a reader's command answers by its own settings, and says that SQL has other contracts", async () => {
  const ledger = await ledgerOf(1, [0, { a: 'up' }]);
  await storeContracts(ledger.db, contractsJson([contractOf({})]));
  const reader = await connectAsReader(ledger);
  const user = shellOn(reader, { contracts: { acme: { price_per_gpu_hour: 1 } } });
  const [spent, queried] = await Promise.all([user.succeed('spend', ...IN_NOVEMBER), user.succeed('sql', COST)]);
  expect(spent.stdout).toContain('$5,760.00');
  expect(queried.stdout).toContain('14400');
  for (const { stderr } of [spent, queried]) expect(stderr).toContain('The ledger has other contracts');
  expect(await reader.column('select price_per_gpu_hour from contracts')).toEqual([2.5]);
});

test.each([
  [{ since: '16.11.2026' }, 'since: must be a date'],
  [{ since: '2026-11-16', until: '2026-11-16' }, 'until: must be later than since'],
  [{ committed_gpus: 0 }, 'committed_gpus'],
])('the terms %j are refused', (terms, message) => {
  expect(() => contractOf(terms)).toThrow(message);
});
