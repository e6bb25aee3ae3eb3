import { expect, test } from 'vitest';
import { Pacer } from '../../src/http/pacer.ts';

const { signal } = new AbortController();

test("requests that give way take no turn from a poll's, however many wait", async () => {
  const pacer = new Pacer(200);
  const patient = pacer.givingWay();
  const sent = [];
  const send = (pacing, name) => pacing.run(async () => sent.push(name), signal);

  await send(patient, 'past');
  const waiting = [send(patient, 'past'), send(patient, 'past')];
  for (let page = 0; page < 3; page++) await send(pacer, 'poll');
  await Promise.all(waiting);
  expect(sent).toEqual(['past', 'poll', 'poll', 'poll', 'past', 'past']);
});

test('a request that gives way and hangs holds up no poll', async () => {
  const pacer = new Pacer(1000);
  const hanging = Array.from({ length: 10 }, () => pacer.givingWay());
  for (const patient of hanging) void patient.run(() => new Promise(() => {}), signal);
  expect(await pacer.run(async () => 'answered', signal)).toBe('answered');
});
