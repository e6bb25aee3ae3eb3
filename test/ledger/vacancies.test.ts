import { expect, test } from 'vitest';
import { chance } from '../../src/demo/chance.ts';
import { QuietFleet } from '../../src/ledger/quiet-replicas.ts';
import { VacancyHistory } from '../../src/ledger/vacancy-history.ts';
import { decideCluster } from '../../src/model/states.ts';
import { range } from '../support/ticks.ts';

const STATES = ['up', 'up', 'starting', 'starting', 'starting', 'stopped', 'down'];

const replicaOf = (id, state) => ({ key: `key-${id}`, cluster_key: 'c', replica_id: `r${id}`, state, provider: null });

const sortedSpans = (history) =>
  history.takeEdits().begun.sort((a, b) => a.key.localeCompare(b.key) || a.valid_from - b.valid_from);

test('a cluster that scales up and down has the same vacancies whether all its replicas are looked at, or only those that change', () => {
  let draws = 0;
  const pick = (values) => values[Math.floor(chance(draws++) * values.length)];
  const fromAll = new VacancyHistory([]);
  const fromChanges = new VacancyHistory([]);
  const quiet = new QuietFleet([]);
  const listed = new Map();
  let wanted = 20;
  let decision = null;
  for (const step of range(0, 400)) {
    const ids = step === 0 ? range(0, 20) : [...new Set(range(0, pick([1, 1, 2, 6])).map(() => pick(range(0, 40))))];
    const touched = () => ids.flatMap((id) => listed.get(id) ?? []);
    const allBefore = [...listed.values()];
    const touchedBefore = touched();
    for (const id of ids) listed.set(id, replicaOf(id, step === 0 ? 'up' : pick(STATES)));
    if (step % 10 === 9) wanted = pick([12, 20, 30, 60]);

    const all = [...listed.values()];
    const time = { at: new Date(step), knownUntil: null, retiredAt: null };
    const states = all.map(({ state }) => state);
    const report = { verdict: 'unknown', replicas_wanted: wanted, rejected_replicas: 0 };
    decision = decideCluster(report, states, decision, time.at);
    const fleet = { clusters: [{ key: 'c', ...decision }], absenceOf: () => null };
    fromAll.apply(time, { ...fleet, replicasBefore: allBefore, replicas: all });
    quiet.remove(touchedBefore);
    fromChanges.apply(time, { ...fleet, replicasBefore: touchedBefore, replicas: touched(), quiet });
    quiet.add(touched());
  }
  const expected = sortedSpans(fromAll);
  expect(expected.filter((span) => span.is_stand_in && span.replicas_missing === 0)).not.toEqual([]);
  expect(sortedSpans(fromChanges)).toEqual(expected);
});
