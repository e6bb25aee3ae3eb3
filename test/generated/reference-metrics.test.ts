/** If this fails, run "npm run generate". */
import { expect, test } from 'vitest';
import { Metrics } from '../../src/jobs/metrics.ts';
import { GAUGES } from '../../src/web/metrics/gauges.ts';
import { code, generatedPage, table } from './markdown.ts';

test('the reference has every metric, with its labels', async () => {
  const ofWorker = new Metrics().registry
    .getMetricsAsArray()
    .filter(({ name }) => name.startsWith('gpuledger_'))
    .map(({ name, type, labelNames, help }) => [code([name]), type, code(labelNames), help]);
  const ofLedger = Object.entries(GAUGES).map(([name, { labels, help }]) => [
    code([`gpuledger_${name}`]),
    code(labels),
    help,
  ]);
  const page = generatedPage(
    'Metrics',
    'src/jobs/metrics.ts and src/web/metrics/gauges.ts',
    '[Monitoring](../monitoring.md#metrics) says how to scrape these, and how to alert on them.',
    '## The worker',
    "`/metrics` has these beside Node's usual metrics. Counters and the histogram are of one worker's own polls.",
    table(['Metric', 'Type', 'Labels', 'Meaning'], ofWorker),
    '## The ledger',
    '`/metrics/ledger` has these gauges.',
    table(['Metric', 'Labels', 'Meaning'], ofLedger),
  );
  await expect(page).toMatchFileSnapshot('../../docs/reference/metrics.md');
});
