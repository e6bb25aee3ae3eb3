import { expect, test } from 'vitest';
import { identityFaults } from './identity-faults.ts';

const PLANS = [
  { id: 'a', zone: 'ams-1', kind: 'spot', price: '1.99', free: 3 },
  { id: 'b', zone: 'ams-1', kind: 'on_demand', price: '0.95', free: 3 },
];

test.each([
  ['id zone kind', []],
  ['id kind', ['The identity lacks plans[].zone, which decides region.']],
  ['id zone', ['The identity lacks plans[].kind, which decides market.']],
  ['id zone kind price', ['The identity holds plans[].price, which moves with price_per_hour.']],
  ['id zone kind free', ['The identity holds plans[].free, which moves with stock.']],
])('the check of identities names what is wrong with one of "%s"', async (names, faults) => {
  const rowOf = (plan) => ({
    identity: JSON.stringify(plan, names.split(' ')),
    cloud_id: plan.id,
    region: plan.zone,
    market: plan.kind,
    price_per_hour: Number(plan.price),
    stock: plan.free > 0 ? 'available' : 'unavailable',
  });
  const readRows = ([{ plans }]) => plans.filter(({ kind }) => /^(spot|on_demand)$/.test(kind)).map(rowOf);
  expect(await identityFaults([{ plans: PLANS }], readRows)).toEqual(faults);
});
