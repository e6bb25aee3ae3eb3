import { expect, test } from 'vitest';
import { complaints, rig } from './rig.ts';

/** A full disk is simulated. As on a real one, a table that must grow fails while small updates still succeed. */
const FILL_DISK = `
  create function public.simulate_full_disk() returns trigger language plpgsql as $$
  begin
    raise sqlstate '53100' using message = 'could not extend file: No space left on device (simulated)';
  end $$;
  create trigger simulate_full_disk before insert on gpuledger_private.polls execute function public.simulate_full_disk()`;

test('a simulated full disk fails the health check and status with its cause, until there is room again', async () => {
  const { ledger, user, startWorker, expectPolling, expectFaithful } = await rig('Postgres', {
    feeds: 2,
    stale_after: '20s',
  });
  user.env.GPULEDGER_LISTEN = '127.0.0.1:0';
  const worker = startWorker();
  await expectPolling();
  const health = `${await worker.address()}/healthz`;
  const healthStatus = async () => (await fetch(health)).status;

  await ledger.rows(FILL_DISK);
  await expect.poll(healthStatus, { timeout: 75_000, interval: 1000 }).toBe(503);
  const cause = expect.stringContaining('No space left on device');
  expect(await (await fetch(health)).text()).toEqual(cause);
  expect(await user.run('status')).toMatchObject({ code: 1, stdout: cause });
  expect(complaints(worker)[0]).toEqual(cause);
  expect(worker.stderr).not.toContain('Working again');

  await ledger.rows('drop function public.simulate_full_disk cascade');
  await expect.poll(healthStatus).toBe(200);
  await expect.poll(() => worker.stderr).toContain('Working again');
  await expectFaithful();
});
