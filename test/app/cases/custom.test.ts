import { utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { shell } from '../../support/cli.ts';
import { serveHttp } from '../../support/provider.ts';
import { save } from '../../support/saving.ts';
import { expectCaseToHold } from '../../support/testcases.ts';

const OFFERS = { type: 'custom', map: { gpu: 'card', price_per_hour: 'price' }, set: { in_stock: true } };
const REPLICAS = {
  type: 'custom',
  kind: 'replicas',
  map: { replica_id: 'host', state: 'health' },
  set: { cluster: 'lab' },
};

/** Saves a source in a folder that has this file. */
function saveWith(name, content, written, variables = {}) {
  const { cwd, write } = shell();
  // A file is read only once it has been left alone.
  utimesSync(join(cwd, write(name, content)), 0, 0);
  return save(written, variables, join(cwd, 'gpuledger.yaml'));
}

test('an API is saved without the secrets of its query, headers and body, even where it repeats them', async () => {
  const base_url = await serveHttp(({ url, headers }) => ({
    body: url.includes('after=2')
      ? { data: [{ card: 'L4', price: 1 }] }
      : {
          data: [{ card: 'H100', price: 2 }],
          next: `${base_url}${url}&after=2`,
          echo: [headers['x-acme'], 'body-hush-1'],
        },
  }));
  const { text, saved, rows, said } = await save({
    ...OFFERS,
    base_url,
    path: '/gpus?key=query-hush-1&size=1',
    headers: { 'x-acme': 'header-hush-1' },
    body: { login: { password: 'hush' }, token: 'body-hush-1', zone: 'all' },
    items: 'data',
    paging: { next: 'next' },
  });
  expect(text).not.toContain('hush');
  expect(said).not.toContain('changes the result');
  expect(rows).toHaveLength(2);
  expect(await expectCaseToHold(saved)).toEqual(rows);
});

test('a file of prices stays as it was saved, without its folder', async () => {
  const csv = 'Our quotes\r\n\r\nCard;Price;Note\r\nH100;"2,50";call Ann\r\n';
  const { text, saved, rows } = await saveWith('quotes.csv', csv, { ...OFFERS, file: './quotes.csv' });
  expect(saved.bodies).toEqual([csv]);
  expect(text).not.toContain('gpuledger-test');
  expect(rows).toMatchObject([{ price_per_hour: 2.5 }]);
  expect(await expectCaseToHold(saved)).toEqual(rows);
});

test("a file of prices loses a column that has a secret's name", async () => {
  const csv = 'card,price,Portal password\nH100,2,hush\n';
  const { text, saved, rows } = await saveWith('quotes.csv', csv, { ...OFFERS, file: 'quotes.csv' });
  expect(text).not.toContain('hush');
  expect(await expectCaseToHold(saved)).toEqual(rows);
});

test('the user is told if what was hidden changes the rows', async () => {
  const written = { ...OFFERS, map: { gpu: 'card', price_per_hour: 'secret_price' }, file: 'quotes.json' };
  const { said, saved } = await saveWith('quotes.json', [{ card: 'L4', secret_price: 1 }], written);
  expect(said).toContain('changes the result');
  await expectCaseToHold(saved);
});

test.each([
  ['CSV', 'Made by hush\nnote;host;health\n"hush, hush, hush, hush";a;up\nhush;b;down\n', {}],
  ['CSV with no header', 'hush,a,up\nhush,b,down\n', { columns: ['note', 'host', 'health'] }],
  ['JSON Lines', '{"host":"a","health":"up","note":"hush"}\n{"host":"b","health":"down","bmc":{"pin":"hush"}}\n', {}],
  ['JSON', '[{"host":"a","health":"up","note":"hush"},{"host":"b","health":"down"}]', {}],
])('a list of machines in %s keeps only what the mapping reads', async (_format, content, more) => {
  const { text, saved, rows } = await saveWith('nodes', content, { ...REPLICAS, ...more, file: 'nodes' });
  expect(text).not.toContain('hush');
  expect(rows.map(({ state }) => state)).toEqual(['up', 'down']);
  expect(await expectCaseToHold(saved)).toEqual(rows);
});

test.each([
  ['has no header', 'hush,hush-a,up\nhush,hush-b,down\n'],
  ['has a column under another name', 'host,status,hush\na,hush,hush\n'],
  ['has a field under another name', '[{"host":"a","status":"hush","hush":1}]'],
  ['has a quote that never ends', 'host,health,note\na,up,"hush\n'],
  ['is cut off', '{"host":"a","health":"up"}\n{"host":"b","note":"hush'],
  ['is XML', '<nodes>\n<node><note>hush</note></node>\n</nodes>\n'],
])('a list of machines that %s is saved as a failure, without its other fields', async (_fault, content) => {
  const { text, saved } = await saveWith('nodes', content, { ...REPLICAS, file: 'nodes' });
  expect(text).not.toContain('hush');
  expect(saved.expected.error).toBe('bad_response');
  await expectCaseToHold(saved);
});

test('a command is saved as what it printed, without its arguments or its variables', async () => {
  const script = `console.log(JSON.stringify([{ card: 'L4', price: 1, ran: [process.argv.at(-1), process.env.MY_KEY] }]))`;
  const command = [process.execPath, 'list.cjs', '--token', 'argument-hush'];
  const { text, saved, rows } = await saveWith('list.cjs', script, { ...OFFERS, command }, { MY_KEY: 'variable-hush' });
  expect(text).not.toMatch(/hush|list\.cjs/);
  expect(saved.settings.path).toBe(`/${basename(process.execPath)}`);
  expect(rows).toHaveLength(1);
  expect(await expectCaseToHold(saved)).toEqual(rows);
});

test.each([
  ['a command that fails', { command: [process.execPath, 'list.cjs'] }, 'server'],
  ['a file that is not there', { file: 'other.csv' }, 'not_found'],
])('%s is saved as that failure', async (_what, where, error) => {
  const { text, saved } = await saveWith('list.cjs', `console.error('hush'); process.exit(3)`, { ...OFFERS, ...where });
  expect(text).not.toContain('hush');
  expect(saved.expected.error).toBe(error);
  await expectCaseToHold(saved);
});
