import { expect, test } from 'vitest';
import { warningsFromSettings } from '../../src/alerts/warnings.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { shellOn } from '../support/cli.ts';
import { tableOf } from '../support/describes.ts';
import { freshLedger } from '../support/ledger.ts';
import { gpuNode } from '../support/nodes.ts';
import { KEYS, serveHttp } from '../support/provider.ts';

const VARIABLES = { ...KEYS, LAMBDA_API_KEY: 'key' };
const NOWHERE = 'http://127.0.0.1:9';
const lambda = { type: 'lambda', base_url: NOWHERE, feeds: ['instances'], requests_per_second: 1000 };
const eks = { type: 'kubernetes', base_url: NOWHERE, requests_per_second: 1000 };

test.each([
  [{ describes: 'ekss' }, '"ekss" is not a source in these settings. Did you mean "eks"?'],
  [{ describes: 'EKS' }, '"EKS" is not a source in these settings. Did you mean "eks"?'],
  [{ describes: 'mine' }, 'names this source itself'],
  [{ describes: 'prices' }, '"prices" has no clusters'],
  [{ describes: 'other' }, '"other" has no nodes of its own, as it describes "eks"'],
  [{ describes: 'eks', feeds: ['offers'] }, 'needs the feed that lists your machines'],
  [{ describes: ['eks', 'other'] }, ''],
])('%j is refused', (settings, message) => {
  const others = { eks, prices: { ...lambda, feeds: ['offers'] }, other: { ...lambda, describes: 'eks' } };
  const sources = { ...others, mine: { ...lambda, ...settings } };
  expect(() => buildSettings({ sources }, 'test', VARIABLES)).toThrow(`sources.mine.describes: ${message}`);
});

test('a rule that watches only the describing source is warned of', () => {
  const alerts = {
    wrong: { when: 'gpu_error', sources: ['mine'] },
    right: { when: 'gpu_error', sources: ['eks'] },
    all: { when: 'gpu_error' },
  };
  const file = { sources: { eks, mine: { ...lambda, describes: 'eks' } }, alerts };
  const { rules, sources } = buildSettings(file, 'test', VARIABLES);
  expect(rules.map((rule) => warningsFromSettings(rule, sources))).toEqual([
    ['"mine" describes the nodes of "eks". Name that in sources.'],
    [],
    [],
  ]);
});

test("Lambda's prices and a list's use go to Kubernetes' nodes, and what matches no node is told of", async () => {
  const type = { name: 'gpu_8x_h100_sxm5', gpu_description: 'H100 (80 GB SXM5)', specs: { gpus: 8 } };
  const instance = (id, name, price_cents_per_hour) => ({
    id,
    name,
    status: 'active',
    instance_type: { ...type, price_cents_per_hour },
  });
  const answers = {
    '/api/v1/nodes': {
      kind: 'NodeList',
      items: [{ ...gpuNode('a'), spec: { providerID: 'lambda://m-1' } }, gpuNode('b')],
    },
    '/api/v1/instances': {
      data: [instance('m-1', 'x', 2400), instance('m-2', 'B', 1600), instance('m-3', 'desk', 800)],
    },
    '/use': ['a', 'typo'].map((replica_id) => ({ cluster: 'c', replica_id, state: 'up', gpus_busy: 2 })),
  };
  const base_url = await serveHttp(({ url }) => {
    const body = answers[url.replace(/\?.*/, '')];
    return body ? { body } : { status: 403, body: {} };
  });
  const sources = {
    eks: { ...eks, base_url },
    lambda: { ...lambda, base_url, describes: 'eks' },
    use: { type: 'custom', kind: 'replicas', base_url, path: '/use', describes: 'eks' },
  };
  const ledger = await freshLedger();
  const user = shellOn(ledger, { sources }, VARIABLES);
  const { stderr } = await user.succeed('poll');

  expect(
    await tableOf(ledger, 'select source, replica_id, price_per_hour, gpus_busy from replicas_now order by 1, 2'),
  ).toEqual([
    ['eks', 'a', 24, 2],
    ['eks', 'b', 16, null],
    ['lambda', 'm-3', 8, null],
  ]);
  expect(await ledger.column('select sum(cost_per_hour) from hourly_costs()')).toEqual([48]);
  for (const output of [stderr, (await user.succeed('status')).stdout]) {
    expect(output).toContain('These machines of lambda match no node of eks, so they count by themselves: desk.');
    expect(output).toContain('These hosts of use match no node of eks, so their use counts nowhere: typo.');
  }
});
