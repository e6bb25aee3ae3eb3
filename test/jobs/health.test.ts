import { expect, onTestFinished, test, vi } from 'vitest';
import { Health } from '../../src/jobs/health.ts';
import { MINUTE_MS } from '../../src/model/duration.ts';
import { captureLog } from '../support/provider.ts';

function setUp() {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const health = new Health(captureLog().log);
  const round = (lastPollMs) => health.roundSucceeded([{ source: 's', feed: 'f', last_poll_at: new Date(lastPollMs) }]);
  return { health, round };
}

test('a poll that was written just before the disk filled is no sign of recovery, and a later one is', () => {
  const { health, round } = setUp();
  round(1);
  health.report('It is full.', 's/f');
  vi.advanceTimersByTime(MINUTE_MS);
  for (const lastPollMs of [2, 2]) {
    round(lastPollMs);
    expect(health.problem).toBe('It is full.');
  }
  round(3);
  expect([health.problem, health.message]).toEqual([null, null]);
});

test('a write that succeeds at last ends the problem, with no wait for the next poll', () => {
  const { health, round } = setUp();
  health.report('It is full.', 's/f');
  health.wrote('s/f');
  round(1);
  expect(health.message).toBeNull();
});

test('a worker is live for as long as its rounds end, even if they all fail', () => {
  const { health } = setUp();
  health.report('Postgres is down.');
  vi.advanceTimersByTime(10 * MINUTE_MS);
  expect(health.isStuck).toBe(true);
  health.roundEnded();
  expect([health.isStuck, health.problem]).toEqual([false, 'Postgres is down.']);
});
