import { expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { pollOnce } from '../../src/polling/once.ts';
import { primeItems } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { captureLog, KEYS, simulate, sourceAt } from '../support/provider.ts';

async function setUp() {
  const [ledger, provider] = [await freshLedger(), await simulate({ singleNode: primeItems(1) })];
  /** Polls one source from a settings file, and returns the warnings. */
  async function cron(origin, name, interval = '1m') {
    const { sources } = buildSettings({ sources: { [name]: sourceAt(provider, 'prime', { interval }) } }, origin, KEYS);
    const { log, lines } = captureLog();
    const context = { db: ledger.db, log, signal: new AbortController().signal };
    await pollOnce(context, { sources, chosen: sources, origin, concurrency: 1 });
    return lines.filter(({ level }) => level >= log.levels.values.warn).map(({ msg }) => msg);
  }
  const letTenMinutesPass = () =>
    ledger.rows(`
      update gpuledger_private.polls set started_at = started_at - interval '10m';
      update gpuledger_private.offer_spans set valid_from = valid_from - interval '10m';
      update gpuledger_private.feeds set last_snapshot_at = last_snapshot_at - interval '10m',
        fresh_since = fresh_since - interval '10m', fresh_until = fresh_until - interval '10m'`);
  return { ledger, cron, letTenMinutesPass };
}

test("a source that was renamed in a cron job's settings retires, and another job's is only mentioned", async () => {
  const { ledger, cron, letTenMinutesPass } = await setUp();
  await cron('/a.yaml', 'old');
  await cron('/b.yaml', 'other');
  await letTenMinutesPass();
  expect(await cron('/a.yaml', 'new')).toEqual([
    expect.stringContaining('old/gpus has retired'),
    expect.stringMatching(/^other\/gpus is stale.*sources rename/),
  ]);
  expect(await ledger.column('select source from feed_status order by 1')).toEqual(['new', 'other']);
  expect(await ledger.count("offer_history where source = 'old'")).toBe(1);
});

test.each([
  ['1m', [expect.stringMatching(/70(\.0)?% of that time is a gap\. Set the source's interval/)]],
  ['10m', []],
])('a poll every ten minutes with an interval of %s says whether it leaves gaps', async (interval, warnings) => {
  const { cron, letTenMinutesPass } = await setUp();
  await cron('/a.yaml', 'prime', interval);
  await letTenMinutesPass();
  expect(await cron('/a.yaml', 'prime', interval)).toEqual(warnings);
});
