import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { useCleanUp } from '../support/clean-ups.ts';
import { shell, shellOn } from '../support/cli.ts';
import { freshLedger } from '../support/ledger.ts';
import { gpuNode, gpuPod, gpuSlice, gpuStatus, H100_LABELS, kubeconfig, pluginUser, READY } from '../support/nodes.ts';
import { sourcePoller } from '../support/provider.ts';
import { receiver } from '../support/receiver.ts';
import { kubernetesPrograms, startKubernetes } from './kubernetes-rig.ts';

// A pod's service account is at a fixed path, which no test may write to. So its files are read from the test's folder.
const pod = vi.hoisted(() => ({ folder: '' }));
vi.mock('../../src/settings/environment.ts', async (importOriginal) => {
  const original = await importOriginal();
  const moved = (path) => path.replace('/var/run/secrets/kubernetes.io/serviceaccount', pod.folder);
  return { ...original, readText: (path, what) => original.readText(moved(path), what) };
});

const programs = await kubernetesPrograms();
if (!programs) console.error('The Kubernetes tests are SKIPPED. They need micromamba, or kube-apiserver and etcd.');

describe.skipIf(!programs)('a real Kubernetes API server', () => {
  let lab = null;
  const cleanUp = useCleanUp();
  beforeAll(async () => {
    lab = await startKubernetes(programs, cleanUp);
    await addPool('small', 1);
  });

  const addPool = (pool, size) =>
    Promise.all(Array.from({ length: size }, (_, n) => lab.addNode(gpuNode(`${pool}-${n}`, { ...H100_LABELS, pool }))));
  const configOf = (user) =>
    kubeconfig({ server: lab.url, 'certificate-authority-data': lab.server.cert.toString('base64') }, user);
  const printing = (status) =>
    pluginUser(`
      const { apiVersion, kind } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
      console.log(JSON.stringify({ apiVersion, kind, status: ${JSON.stringify(status)} }));`);

  /** A way in is a kubeconfig's `user`, or the source's `settings`, or `variables`. */
  async function pollerFor({ user, settings, variables }, pool = 'small') {
    const [ledger, { cwd, write }] = [await freshLedger(), shell()];
    pod.folder = cwd;
    write('token', lab.token);
    write('ca.crt', lab.server.cert);
    const source = { type: 'kubernetes', selector: `pool=${pool}`, ...settings };
    if (user) source.kubeconfig = write('config', configOf(user));
    const { sources } = buildSettings({ sources: { lab: source } }, join(cwd, 'gpuledger.yaml'), {
      HOME: cwd,
      ...variables,
    });
    return { ledger, write, poll: sourcePoller(ledger, sources[0]) };
  }

  test.each(
    Object.entries({
      "a kubeconfig's token": () => ({ user: { token: lab.token } }),
      "a kubeconfig's token file": () => ({ user: { tokenFile: 'token' } }),
      "a kubeconfig's certificate": () => ({
        user: { 'client-certificate': lab.client.certPath, 'client-key-data': lab.client.key.toString('base64') },
      }),
      "a plugin's token": () => ({ user: printing({ token: lab.token }) }),
      "a plugin's certificate": () => ({
        user: printing({ clientCertificateData: String(lab.client.cert), clientKeyData: String(lab.client.key) }),
      }),
      "a pod's service account": () => ({
        variables: { KUBERNETES_SERVICE_HOST: 'localhost', KUBERNETES_SERVICE_PORT: String(lab.port) },
      }),
      'base_url and a token': () => ({ settings: { base_url: lab.url, ca_file: 'ca.crt', api_key_file: 'token' } }),
      'base_url and a certificate': () => ({
        settings: {
          base_url: lab.url,
          ca_file: 'ca.crt',
          client_cert_file: lab.client.certPath,
          client_key_file: lab.client.keyPath,
        },
      }),
    }),
  )('is read with the shipped RBAC, by %s', async (_name, wayIn) => {
    const { ledger, poll } = await pollerFor(wayIn());
    expect(await poll()).toMatchObject({ outcome: 'ok' });
    expect(await ledger.rows('select cluster, replica_id, gpu, gpu_count, state from replicas_now')).toEqual([
      { cluster: 'lab', replica_id: 'small-0', gpu: 'H100 80GB SXM', gpu_count: 8, state: 'up' },
    ]);
  });

  test('a token that is refused, or has no rights, fails the poll and removes no node', async () => {
    const { ledger, write, poll } = await pollerFor({ user: { tokenFile: 'token' } });
    await poll();
    for (const token of ['not-a-real-token', lab.tokenWithoutRights]) {
      write('token', token);
      const row = await poll();
      expect(row).toMatchObject({ outcome: 'failed', error_kind: 'auth' });
      expect(JSON.stringify([row, poll.lines])).not.toContain(token);
    }
    expect(await ledger.column('select state from replicas_now')).toEqual(['up']);
  });

  test('a pool of several pages is read whole, and a node that is deleted is missing', async () => {
    await addPool('large', 120);
    const { ledger, poll } = await pollerFor(
      { user: { token: lab.token }, settings: { replicas_wanted: 120 } },
      'large',
    );
    expect(await poll()).toMatchObject({ outcome: 'ok', requests: 4 });
    await lab.deleteNode('large-7');
    await poll();
    expect(await ledger.rows('select state, replicas_up, replicas_missing from clusters_now')).toEqual([
      { state: 'degraded', replicas_up: 119, replicas_missing: 1 },
    ]);
  });

  test('under a running worker, one incident is one message, and a cordon or a scale-down is none', async () => {
    await addPool('train', 4);
    const [ledger, inbox] = [await freshLedger(), await receiver()];
    const settings = {
      sources: { lab: { type: 'kubernetes', kubeconfig: 'config', selector: 'pool=train', interval: '1s' } },
      channels: { hook: { type: 'webhook', url_env: 'HOOK_URL' } },
      alerts: { down: { when: 'replica_down', gather: '0s', for: '0s', resolve_after: '0s', notify: ['hook'] } },
    };
    const user = shellOn(ledger, settings, { HOOK_URL: inbox.url });
    user.write('config', configOf({ token: lab.token }));
    const worker = user.start('run');
    const states = () => ledger.column('select state from replicas_now order by replica_id');
    await expect.poll(states).toEqual(['up', 'up', 'up', 'up']);

    await lab.changeNode('train-0', { spec: { unschedulable: true } });
    await lab.changeNode('train-1', {
      spec: { taints: [{ key: 'ToBeDeletedByClusterAutoscaler', effect: 'NoSchedule' }] },
    });
    const xid = {
      type: 'AcceleratedHardwareReady',
      status: 'False',
      reason: 'NvidiaXID79Error',
      message: 'GPU 3 fell',
    };
    await lab.changeNode('train-2', { status: { conditions: [READY, xid], ...gpuStatus(8, 7) } });
    await expect.poll(() => inbox.taken.length).toBe(1);
    expect(JSON.stringify(inbox.taken[0])).toContain(
      'AcceleratedHardwareReady is False (NvidiaXID79Error): GPU 3 fell',
    );
    expect(await states()).toEqual(['maintenance', 'stopped', 'down', 'up']);

    // The incident goes on through a reboot, after which the node has one GPU fewer and reports nothing wrong.
    const reason = () => ledger.column("select status_reason from replicas_now where replica_id = 'train-2'");
    await lab.changeNode('train-2', { status: { conditions: [{ type: 'Ready', status: 'Unknown' }] } });
    await expect.poll(reason).toEqual(['Ready is Unknown']);
    await lab.changeNode('train-2', { metadata: { labels: { 'nvidia.com/gpu.count': '7' } } });
    await lab.changeNode('train-2', { status: { conditions: [READY], ...gpuStatus(7) } });
    await expect.poll(reason).toEqual(['GPUs are missing: 7 of 8 are present']);
    await lab.changeNode('train-2', { status: gpuStatus(8) });
    await expect.poll(states).toEqual(['maintenance', 'stopped', 'up', 'up']);
    await expect.poll(() => ledger.count('alert_history where ended_at is not null')).toBe(1);

    expect((await worker.stop()).stderr).not.toContain(lab.token);
    expect(inbox.taken.filter(({ status }) => status === 'firing')).toHaveLength(1);
    expect([await ledger.count('alert_history'), await ledger.count('outages')]).toEqual([1, 1]);
  });

  // From here on, the tests take rights away from the shipped roles, so they must be the last.
  test('the GPUs that pods hold are counted, also through DRA, and are unknown once pods may not be listed', async () => {
    await addPool('jobs', 2);
    await lab.addNode(gpuNode('jobs-dra', { ...H100_LABELS, pool: 'jobs' }, {}));
    await lab.addSlice(gpuSlice('jobs-dra', 8));
    await lab.addPod(gpuPod('long', 'jobs-0', 3));
    await lab.addPod(gpuPod('short', 'jobs-0', 2));
    await lab.addPod(gpuPod('waiting', undefined, 8));
    const { metadata, spec } = gpuPod('claiming', 'jobs-dra', 0);
    await lab.addPod({ metadata, spec: { ...spec, resourceClaims: [{ name: 'gpus', resourceClaimName: 'two' }] } });
    const results = ['gpu-0', 'gpu-5'].map((device) => ({
      request: 'gpus',
      driver: 'gpu.nvidia.com',
      pool: 'jobs-dra',
      device,
    }));
    await lab.addClaim({
      metadata: { name: 'two' },
      spec: { devices: { requests: [{ name: 'gpus', exactly: { deviceClassName: 'gpu.nvidia.com', count: 2 } }] } },
      status: { allocation: { devices: { results } } },
    });
    const { ledger, poll } = await pollerFor({ user: { token: lab.token } }, 'jobs');
    async function pollAllocated() {
      expect(await poll()).toMatchObject({ outcome: 'ok' });
      return ledger.column('select gpus_allocated from replicas_now order by replica_id');
    }
    expect(await pollAllocated()).toEqual([5, 0, 2]);
    await lab.setPodPhase('short', 'Succeeded');
    expect(await pollAllocated()).toEqual([3, 0, 2]);
    await lab.forbidPods();
    await expect.poll(pollAllocated).toEqual([null, null, null]);
    expect(await ledger.count('replica_history')).toBe(3);
    expect(JSON.stringify(poll.lines)).toContain('gpus_allocated is unknown while pods cannot be listed');
  });

  test('a pool that moves to DRA has no outage, a GPU that it then loses is one, and the older role still works', async () => {
    await addPool('dra', 60);
    const { ledger, poll } = await pollerFor({ user: { token: lab.token } }, 'dra');
    const states = () => ledger.rows('select state, count(*)::int from replicas_now group by 1 order by 1');
    await poll();
    const names = await ledger.column('select replica_id from replicas_now');
    for (const name of names) {
      await lab.changeNode(name, { metadata: { labels: { 'nvidia.com/dra-kubelet-plugin': 'true' } } });
      await lab.changeNode(name, { status: gpuStatus(0) });
    }
    await poll();
    expect(await states()).toEqual([{ state: 'unknown', count: 60 }]);
    await Promise.all(names.map((name) => lab.addSlice(gpuSlice(name, 8))));
    expect(await poll()).toMatchObject({ outcome: 'ok', requests: 5 });
    expect(await states()).toEqual([{ state: 'up', count: 60 }]);

    await lab.changeSlice('dra-9-gpus', gpuSlice('dra-9', 7, { generation: 2 }));
    await poll();
    expect(await ledger.rows('select replica_id, status_reason from outages')).toEqual([
      { replica_id: 'dra-9', status_reason: 'GPUs are missing: 7 of 8 are present' },
    ]);

    await lab.allowOnlyNodes();
    await expect.poll(poll).toMatchObject({ outcome: 'ok', requests: 4 });
    expect(await states()).toEqual([{ state: 'up', count: 60 }]);
  });
});
