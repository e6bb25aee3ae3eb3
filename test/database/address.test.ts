import { expect, test } from 'vitest';
import { driverAddress } from '../../src/database/address.ts';
import { shellOn } from '../support/cli.ts';
import { freshLedger } from '../support/ledger.ts';

const BASE = 'postgres://me:p%40ss@db.invalid/ledger';
const parametersOf = (query) => Object.fromEntries(new URL(driverAddress(BASE + query, 'DATABASE_URL')).searchParams);

test.each([
  ['', { sslmode: 'prefer' }],
  ['?sslmode=allow', { sslmode: 'prefer' }],
  ['?sslmode=disable&gssencmode=disable', { sslmode: 'disable' }],
  ['?sslrootcert=system', { sslrootcert: 'system' }],
  ['?keepalives=1&keepalives_idle=30&pgbouncer=true&sslsni=1', { sslmode: 'prefer' }],
  ['?sslmode=require&options=-c%20a%3Db%26c', { sslmode: 'require', options: '-c a=b&c' }],
])('the address with "%s" reaches the driver with the same meaning', (query, parameters) => {
  expect(parametersOf(query)).toEqual(parameters);
});

test.each(['hostaddr', 'service', 'sslpassword', 'gssencmode'])('%s is refused by its name', (name) => {
  expect(() => parametersOf(`?${name}=require`)).toThrow(`DATABASE_URL has the parameter ${name},`);
});

test('an unknown parameter is named, and a statement timeout is not blamed on the address', async () => {
  const ledger = await freshLedger();
  const statusWith = (query) => shellOn({ url: `${ledger.url}?${query}` }).run('status');
  await ledger.db.$client.begin(async (transaction) => {
    await transaction`lock gpuledger_private.feeds`;
    const [unknown, slow] = await Promise.all(['colour=red', 'options=-c%20statement_timeout%3D500'].map(statusWith));
    expect(unknown).toMatchObject({ code: 1, stderr: expect.stringMatching(/"colour".*Remove it/) });
    expect(slow).toMatchObject({ code: 1, stderr: 'That failed: canceling statement due to statement timeout\n' });
  });
});
