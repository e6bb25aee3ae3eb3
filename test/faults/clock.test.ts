/** libfaketime moves the clocks of Postgres and of the workers together, as if they were on one machine. */
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BACKEND_NAMES, rig, scratchFolder } from './rig.ts';

async function rigWithClock(backend) {
  const file = join(scratchFolder(), 'offset');
  function setClock(offset) {
    writeFileSync(`${file}.new`, offset);
    renameSync(`${file}.new`, file);
  }
  setClock('+0');
  const variables = {
    LD_PRELOAD: '/usr/$LIB/faketime/libfaketimeMT.so.1',
    FAKETIME_TIMESTAMP_FILE: file,
    FAKETIME_NO_CACHE: '1',
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
  };
  return { ...(await rig(backend, { variables })), setClock };
}

const onLinux = test.runIf(process.platform === 'linux');

onLinux.each(BACKEND_NAMES)(
  '%s: after the clock was a day ahead, the feed is stale and says why, and a rewind lets the same worker go on',
  async (backend) => {
    const { ledger, user, setClock, startWorker, expectPolling } = await rigWithClock(backend);
    const worker = startWorker();
    await expectPolling();
    setClock('+1d');
    const tomorrow = new Date(Date.now() + 3_600_000);
    await expect.poll(() => ledger.count('polls where started_at > $1', tomorrow)).toBeGreaterThan(1);
    setClock('+0');

    await expect.poll(() => worker.stderr).toContain('gpuledger rewind');
    const wayOut = expect.stringContaining('gpuledger rewind');
    const status = await user.run('status');
    expect(status).toMatchObject({ code: 1, stdout: wayOut });
    expect(status.stdout).toMatch(/stale +in the future/);
    expect(await user.run('poll')).toMatchObject({ code: 1, stderr: wayOut });
    expect(await ledger.count('offers_now')).toBe(0);

    expect((await user.succeed('rewind')).stderr).toContain('add --yes');
    expect(await ledger.count('polls where started_at > $1', tomorrow)).toBeGreaterThan(1);
    await user.succeed('rewind', '--yes');
    await expectPolling();
    expect(await ledger.count('offer_history where valid_from > $1', tomorrow)).toBe(0);
    await user.succeed('status');
  },
);

onLinux('when the clock is set right after stepping back, polling resumes by itself and nothing is lost', async () => {
  const { ledger, setClock, startWorker, expectPolling, expectFaithful } = await rigWithClock('Postgres');
  const first = startWorker();
  await expectPolling();
  await first.stop();
  setClock('-1h');
  startWorker();
  await expect.poll(() => ledger.count("polls where error_kind = 'clock'")).toBeGreaterThan(1);
  setClock('+0');
  await expectPolling();
  await expectFaithful();
});
