/** Follows each guide as its reader would, so that no guide shows a command or a table that the product lacks. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/model/duration.ts';
import { shell } from '../support/cli.ts';
import { demoLedger } from '../support/demo.ts';
import { emptyDatabase } from '../support/ledger.ts';
import { gpuNode, gpuPod, gpuStatus, H100_LABELS, kubeconfig } from '../support/nodes.ts';
import { serveHttp } from '../support/provider.ts';

const FOLDER = 'docs/guides';

/** These columns are left out where they are empty, which in the demo depends on the hour. */
const OCCASIONAL_HEADERS = ['PAID AS', 'EXTRAS', 'LAST SEEN'];

const KUBERNETES_LISTS = {
  '/api/v1/nodes': {
    kind: 'NodeList',
    metadata: {},
    items: [gpuNode('gpu-1'), gpuNode('gpu-2'), gpuNode('gpu-3', H100_LABELS, gpuStatus(8, 7))],
  },
  '/api/v1/pods': { kind: 'PodList', metadata: {}, items: [gpuPod('a', 'gpu-1', 8), gpuPod('b', 'gpu-2', 2)] },
};

const blocksOf = (text, language) =>
  [...text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, block]) => block);

/** Returns each command that follows a `$`, with the output that the guide shows for it. */
function stepsOf(text) {
  const steps = blocksOf(text, 'console').flatMap((block) => block.split(/^\$ /m).slice(1));
  return steps.map((step) => {
    const [command, ...lines] = step.split('\n');
    return { command, shown: lines.join('\n') };
  });
}

/** Returns the headers of the first table in some output. They are the only line with nothing but capitals. */
function headersOf(output) {
  const line = output.match(/^ *[A-Z][A-Z /-]+$/m)?.[0];
  const headers = line?.trim().split(/ {2,}/);
  return headers?.filter((header) => !OCCASIONAL_HEADERS.includes(header));
}

/** The reader has an empty ledger, the demo, a Kubernetes cluster and a Slack webhook. */
async function readersShell() {
  const cluster = await serveHttp((request) => ({ body: KUBERNETES_LISTS[request.url.split('?')[0]] }));
  const reader = shell({
    DATABASE_URL: (await emptyDatabase()).url,
    GPULEDGER_DEMO_DATABASE_URL: (await demoLedger()).url,
    KUBECONFIG: 'kubeconfig',
    SLACK_WEBHOOK_URL: await serveHttp(() => ({ body: 'ok' })),
  });
  reader.write('kubeconfig', kubeconfig({ server: cluster }, { token: 'simulated-token' }));
  return reader;
}

function argumentsOf(command) {
  const args = command.replace(/ > \S+$/, '').split(' ');
  // On the 31st, the demo's 30 days do not reach the last month that is over.
  if (args.includes('claim') && args.includes('--demo'))
    args.push('--month', new Date(Date.now() - 15 * DAY_MS).toJSON().slice(0, 7));
  return args;
}

test.each(readdirSync(FOLDER))('every command in %s succeeds, and prints the table that is shown', async (name) => {
  const guide = readFileSync(join(FOLDER, name), 'utf8');
  const reader = await readersShell();
  for (const settings of blocksOf(guide, 'yaml')) reader.write('gpuledger.yaml', settings);
  const steps = stepsOf(guide);
  expect(steps.some(({ shown }) => headersOf(shown))).toBe(true);

  for (const { command, shown } of steps) {
    const [program, ...args] = argumentsOf(command);
    if (program === 'cat') {
      reader.write(args[0], shown);
    } else if (command === 'gpuledger run') {
      const worker = reader.start('run');
      await expect.poll(() => worker.stderr).toContain('"outcome":"ok"');
    } else {
      expect(program).toBe('gpuledger');
      const { stdout } = await reader.succeed(...args);
      expect(headersOf(stdout), command).toEqual(headersOf(shown));
    }
  }
});
