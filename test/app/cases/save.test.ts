import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { nodePool } from '../../../src/collectors/clusters.ts';
import { shell } from '../../support/cli.ts';
import { madeUpSource, serveHttp } from '../../support/provider.ts';
import { save, saveSource, textIn } from '../../support/saving.ts';
import { expectCaseToHold, readCase, serveCase, TEST_SECRETS } from '../../support/testcases.ts';

const KEY = 'sk/live+0123456789';
const CERTIFICATE = '-----BEGIN CERTIFICATE-----\nMIIBhush\n-----END CERTIFICATE-----';
const serving = (body, status, headers) => serveHttp(() => ({ body, status, headers }));
const lambdaTypes = () => readCase('lambda', 'each-kind-of-type').bodies[0];

describe('an answer about prices', () => {
  test('is kept whole, but for its secrets and addresses', async () => {
    const extra = {
      new_field: 'worth keeping',
      echo: [KEY, encodeURIComponent(KEY), Buffer.from(`me:${KEY}`).toString('base64')],
      login: { rootPassword: 'hush', vncPassword: 9876543, credentials: { any: ['hush'] } },
      env: [{ name: 'HF_TOKEN', value: 'hush' }],
      notes: [CERTIFICATE, 'eyJhushhushhush.hushhushhush.hush', 'run with password=hush', '{"secret": "hush"}'],
      links: ['https://me:hush@x.example/a?X-Amz-Signature=hush&key=hush', 'http://hush.corp.internal:8080/'],
      hosts: { '10.1.2.3': 'fd00:abcd::7', other: '172.16.0.9:22' },
      from_the_environment: 'another-tools-hush',
    };
    const base_url = await serving({ ...lambdaTypes(), extra }, 200, { 'set-cookie': 'session=hush' });
    const variables = { LAMBDA_API_KEY: KEY, OTHER_TOKEN: 'another-tools-hush' };
    const { text, saved, rows } = await save({ type: 'lambda', base_url }, variables);

    expect(text).not.toMatch(/hush|0123456789|9876543|10\.1\.2\.3|172\.16|fd00|127\.0\.0\.1/);
    expect(text).not.toContain(extra.echo[2].slice(4, -4));
    expect(saved.bodies[0].extra.new_field).toBe('worth keeping');
    expect(await expectCaseToHold(saved)).toEqual(rows);
  });

  test('loses the path of base_url, and its links still lead to the next page', async () => {
    const { source } = await serveCase(readCase('azure', 'linked-pages'));
    const gateway = await serveHttp(async (request) => {
      const answer = await fetch(source.base_url + request.url.replace('/team-hush', ''));
      return { body: (await answer.text()).replaceAll(source.base_url, `${gateway}/team-hush`) };
    });
    const { text, saved, rows } = await save({ ...source, base_url: `${gateway}/team-hush` });
    expect(text).not.toContain('hush');
    expect(saved.responses.length).toBeGreaterThan(1);
    expect(await expectCaseToHold(saved)).toEqual(rows);
  });

  test("has nothing of OAuth's answer or of the client", async () => {
    const verda = readCase('verda', 'each-kind-of-type');
    const login = verda.responses.findIndex(({ request }) => request.startsWith('POST'));
    verda.responses = verda.responses.map(({ request }) => ({ request }));
    verda.bodies[login] = { access_token: 'access-hush', refresh_token: 'hush', user: 'hush', expires_in: 7654 };
    const { source } = await serveCase(verda);
    const { text, saved, rows } = await save(source, { VERDA_CLIENT_ID: 'id-hush', VERDA_CLIENT_SECRET: 'hush' });
    expect(text).not.toMatch(/hush|7654/);
    expect(await expectCaseToHold(saved)).toEqual(rows);
  });
});

test('feeds that send one request to different hosts each keep their own answer', async () => {
  const history = readCase('aws', 'history-in-two-pages');
  const { source } = await serveCase(history);
  const base_url = await serveHttp(async (request) => {
    if (request.headers.authorization?.includes('/eu-west-1/')) return { status: 403, body: '' };
    const body = request.method === 'POST' ? await text(request) : undefined;
    return { body: await (await fetch(source.base_url + request.url, { method: request.method, body })).text() };
  });
  const regions = [...[source.regions].flat(), 'eu-west-1'];
  const { saved, rows } = await save({ ...source, base_url, regions });
  expect(saved.expected.error).toBe('auth');
  expect(rows.length).toBeGreaterThan(0);
  expect(await expectCaseToHold(saved)).toEqual(rows);
});

describe('an answer about machines', () => {
  const MACHINES = {
    owner: 'hush',
    machines: ['a', 'b'].map((id) => ({
      id,
      note: 'read, to no effect',
      comment: 'hush',
      startup: { script: ['hush'], pin: 987654 },
      labels: { 'gpu/h100': 'hush', team: 'hush' },
      tags: [
        { key: 'site', value: 'oslo' },
        { key: 'login', value: 'hush' },
      ],
    })),
  };

  /** Saves a collector that gets at the machines by `parse`. It then lists the names of labels, and looks for one tag. */
  async function saveMachines(parse, describeMachine = () => ({})) {
    const translate = (machine) => ({
      replica_id: machine.id,
      verdict: machine.note === 'broken' ? 'down' : 'up',
      stated_gpu: { name: Object.entries(machine.labels ?? {}).find(([name]) => name.startsWith('gpu/'))?.[0] ?? '?' },
      region: machine.tags?.find((tag) => tag?.key === 'site')?.value,
      created_at: null,
      details: describeMachine(machine),
    });
    async function* read({ http }) {
      yield nodePool('pool', (await parse(http)).machines.map(translate));
    }
    const feeds = () => [{ kind: 'clusters', name: 'machines', startupGraceMs: 0, read }];
    return saveSource(madeUpSource({ feeds }, { base_url: await serving(MACHINES) }), {});
  }

  const machine = { id: z.string(), note: z.string().optional(), labels: z.record(z.string(), z.string()) };
  const pair = z.looseObject({ key: z.string(), value: z.string().optional() });
  const schema = z.looseObject({ machines: z.array(z.looseObject({ ...machine, tags: z.array(pair) })) });

  test.each(
    Object.entries({
      'asks for fields by name': (http) => http.getJson('/'),
      'checks it with Zod': async (http) => schema.parse(await http.getJson('/')),
      'copies it': async (http) => ({ machines: (await http.getJson('/')).machines.map((each) => ({ ...each })) }),
      'prints it': async (http) => JSON.parse(JSON.stringify(await http.getJson('/'))),
      'clones it': async (http) => structuredClone(await http.getJson('/')),
      'parses the text itself': async (http) => JSON.parse(await http.getText('/')),
    }),
  )('keeps only what is read, when the collector %s', async (_how, parse) => {
    const { text, saved } = await saveMachines(parse);
    expect(text).not.toMatch(/hush|987654|comment|startup|owner/);
    expect(saved.expected.rows).toMatchObject(
      ['a', 'b'].map((replica_id) => ({ replica_id, gpu_name: 'gpu/h100', region: 'oslo' })),
    );
  });

  test('keeps a field that is asked for but not understood, as that may be the fault', async () => {
    const { saved } = await saveMachines((http) => http.getJson('/'));
    expect(saved.bodies[0].machines[0].note).toBe('read, to no effect');
  });

  test('is not kept whole because its collector gives other rows each time', async () => {
    const { text } = await saveMachines(
      (http) => http.getJson('/'),
      () => ({ luck: Math.random() }),
    );
    expect(text).not.toMatch(/hush|987654/);
  });

  test('has no annotation, label or address of a Kubernetes node that gpuledger does not use', async () => {
    const metadata = {
      name: 'gpu-1',
      creationTimestamp: '2025-01-01T00:00:00Z',
      annotations: { 'last-applied': 'hush', 'hami.io/node-nvidia-register': 'hush' },
      labels: { 'nvidia.com/gpu.product': 'NVIDIA-L4', 'topology.kubernetes.io/zone': 'z1', customer: 'hush' },
    };
    const status = {
      capacity: { 'nvidia.com/gpu': '1', 'hush.example/licence': '1' },
      allocatable: { 'nvidia.com/gpu': '1' },
      conditions: [{ type: 'Ready', status: 'False', message: 'dial 10.0.0.7:443: refused' }],
      addresses: [{ address: 'hush' }],
    };
    const base_url = await serving({ kind: 'NodeList', items: [{ metadata, status }] });
    const { text, saved } = await save({ type: 'kubernetes', base_url });
    expect(text).not.toMatch(/hush|10\.0\.0\.7/);
    expect(await expectCaseToHold(saved)).toMatchObject([
      { replica_id: 'gpu-1', gpu: 'L4 24GB PCIe', state: 'down', details: { zone: 'z1' } },
    ]);
  });

  test.each([
    ['a page', '<html><body>hush</body></html>', 200, 'bad_response'],
    ['cut-off JSON', '{"nodes": [\n{"comment": "hush"},\n', 200, 'bad_response'],
    ['plain text', 'hush', 200, 'bad_response'],
    ['another shape', { servers: [{ comment: 'hush' }] }, 200, 'bad_response'],
    ['an error', { errors: [{ description: 'No such user' }], meta: { client: 'hush' } }, 403, 'auth'],
  ])('that is %s is saved as the failure that it is', async (_what, body, status, error) => {
    const written = { type: 'slurm', user: 'me', api_version: 'v0.0.42', base_url: await serving(body, status) };
    const { text, saved } = await save(written);
    expect(text).not.toContain('hush');
    expect(text.includes('No such user')).toBe(status === 403);
    expect(saved.expected.error).toBe(error);
    await expectCaseToHold(saved);
  });
});

describe('a poll that gets no answer', () => {
  test.each([
    ['timeout', () => new Promise(() => {})],
    ['network', (request) => void request.socket.destroy()],
    ['redirect', () => ({ status: 302, headers: { location: 'http://127.0.0.1:1/hush' }, body: '' })],
  ])('is saved with its %s', async (failure, respond) => {
    const timeout = failure === 'timeout' ? '50ms' : '20s';
    const { text, saved } = await save({ type: 'lambda', timeout, base_url: await serveHttp(respond) });
    expect(text).not.toMatch(/hush|127\.0/);
    expect(saved.responses).toEqual([{ request: 'GET /api/v1/instance-types', failure }]);
    await expectCaseToHold(saved);
  });

  test("is saved when a kubeconfig's plugin fails before any request, without the kubeconfig", async () => {
    const user = shell();
    const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: 'false' };
    user.write('hush.json', {
      contexts: [{ name: 'hush', context: { cluster: 'c', user: 'u' } }],
      clusters: [{ name: 'c', cluster: { server: (await serving({})).replace('http:', 'https:') } }],
      users: [{ name: 'u', user: { exec } }],
    });
    const written = { type: 'kubernetes', kubeconfig: join(user.cwd, 'hush.json'), context: 'hush', selector: 'a=b' };
    const { saved } = await save(written, { PATH: process.env.PATH });
    expect(saved.settings).toEqual({ selector: 'a=b' });
    expect(saved.expected.error).toBe('auth');
    await expectCaseToHold(saved);
  });
});

test('the command saves each source, failed or not, and overwrites nothing', async () => {
  const sources = {
    good: { type: 'lambda', base_url: await serving(lambdaTypes()) },
    refused: { type: 'lambda', base_url: await serving({ error: 'test-api-key is revoked' }, 401) },
  };
  const user = shell(TEST_SECRETS, { sources });
  const [alone, first] = await Promise.all([
    user.run('poll', '--save', 'other'),
    user.run('poll', '--dry-run', '--save', 'out/today'),
  ]);
  expect(alone).toMatchObject({ code: 2, stderr: expect.stringContaining('--dry-run') });
  expect(existsSync(join(user.cwd, 'other'))).toBe(false);
  expect(first).toMatchObject({ code: 1, stderr: expect.stringContaining('Saved refused in out/today/refused.') });

  const folder = join(user.cwd, 'out/today');
  expect(readdirSync(folder)).toEqual(['good', 'refused']);
  await expectCaseToHold(readCase('lambda', 'good', folder));
  await expectCaseToHold(readCase('lambda', 'refused', folder));
  const before = textIn(join(folder, 'refused'));
  expect(before).toContain('[key] is revoked');

  const second = await user.run('poll', 'refused', '--dry-run', '--save', 'out/today');
  expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining('is there already') });
  expect(textIn(join(folder, 'refused'))).toBe(before);
});
