import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY_MS, SECOND_MS } from '../../src/model/duration.ts';
import { freshLedger } from '../support/ledger.ts';
import { poller, serveHttp } from '../support/provider.ts';

/** Polls for the first time, and returns each host's `gpu_count`. `counts` has what each host showed, today first. */
async function firstPoll(counts, { wholeDayMs = 0, refusedDay } = {}) {
  const realNow = performance.now.bind(performance);
  let skippedMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => realNow() + skippedMs);
  onTestFinished(() => clock.mockRestore());
  const wholeDays = [];

  const base_url = await serveHttp(async (request) => {
    let body = '';
    for await (const chunk of request) body += chunk;
    const { query, time } = Object.fromEntries(new URLSearchParams(body));
    const day = Math.floor((Date.now() - time * SECOND_MS) / DAY_MS);
    if (query.includes('last_over_time')) {
      wholeDays.push(day);
      skippedMs += wholeDayMs;
    }
    if (day === refusedDay) return { status: 422, body: { status: 'error', error: 'too many samples' } };
    const hosts = query.startsWith('min') ? Object.entries(counts).filter(([, days]) => days[day]) : [];
    const result = hosts.map(([Hostname, days]) => ({ metric: { Hostname }, value: [+time, String(days[day])] }));
    return { body: { status: 'success', data: { resultType: 'vector', result } } };
  });
  const ledger = await freshLedger();
  const settings = { type: 'prometheus', base_url, backfill: '6d', stale_after: '1h', requests_per_second: 5000 };
  expect(await poller(ledger, settings)()).toMatchObject({ outcome: 'ok' });
  const rows = await ledger.rows('select replica_id, gpu_count from replicas_now');
  return { gpus: Object.fromEntries(rows.map((row) => [row.replica_id, row.gpu_count])), wholeDays };
}

test('the first poll follows each host back until it was gone, through days of which the server says nothing', async () => {
  const counts = { lost: [7, 7, 0, 0, 8], reused: [4, 0, 0, 0, 8], beyond: [7, 7, 0, 0, 7, 7, 8] };
  const { gpus } = await firstPoll(counts, { refusedDay: 3 });
  expect(gpus).toEqual({ lost: 8, reused: 4, beyond: 7 });
});

test('where whole days are slow, the first poll still reaches back, by one instant of each', async () => {
  const counts = { lost: [7, 7, 7, 0, 7, 8], reused: [4, 4, 4, 0, 0, 8], steady: [1, 1, 1, 1, 1, 1] };
  const { gpus, wholeDays } = await firstPoll(counts, { wholeDayMs: 150 * SECOND_MS });
  expect(wholeDays).toEqual([0, 1]);
  expect(gpus).toEqual({ lost: 8, reused: 4, steady: 1 });
});
