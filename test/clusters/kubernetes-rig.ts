/** A real Kubernetes API server and its etcd, on loopback. It has no kubelets, so the tests write the nodes' status. */
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Agent, fetch } from 'undici';
import { vi } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { findOnPath, installFromCondaForge, installRoot } from '../../src/database/private/programs.ts';
import { makeCertificate } from '../support/certificates.ts';
import { freePort } from '../support/servers.ts';

const RBAC_PATHS = {
  ServiceAccount: '/api/v1/namespaces/default/serviceaccounts',
  ClusterRole: '/apis/rbac.authorization.k8s.io/v1/clusterroles',
  ClusterRoleBinding: '/apis/rbac.authorization.k8s.io/v1/clusterrolebindings',
};

async function findProgram(name, condaPackage) {
  const find = () => [join(installRoot(), condaPackage, 'bin', name)].find(existsSync) ?? findOnPath(name);
  if (!find()) await installFromCondaForge(condaPackage, console.error);
  return find();
}

/** Returns nothing if the programs are not there, and there is no micromamba or conda to install them. */
export async function kubernetesPrograms() {
  const apiServer = await findProgram('kube-apiserver', 'kubernetes-server');
  const etcd = await findProgram('etcd', 'etcd');
  return apiServer && etcd && { apiServer, etcd };
}

const PODS_PATH = '/api/v1/namespaces/default/pods';
const CLAIMS_PATH = '/apis/resource.k8s.io/v1/namespaces/default/resourceclaims';
const SLICES_PATH = '/apis/resource.k8s.io/v1/resourceslices';

export async function startKubernetes(programs, cleanUp) {
  const folder = mkdtempSync(join(tmpdir(), 'gpuledger-test-'));
  cleanUp(() => rmSync(folder, { recursive: true }));
  let log = '';
  function start(program, flags) {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(program, args, { cwd: folder, env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
    child.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-4000);
    });
    cleanUp(() => child.kill('SIGKILL') && once(child, 'exit'));
  }

  const server = await makeCertificate(folder, 'server');
  // A client certificate's name is its user's. This one is its own authority, and the shipped RBAC applies to it.
  const client = await makeCertificate(folder, 'system:serviceaccount:default:gpuledger');
  const adminToken = randomUUID();
  writeFileSync(join(folder, 'tokens.csv'), `${adminToken},admin,1,system:masters\n`);

  const [store, peer] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const port = await freePort();
  start(programs.etcd, {
    'data-dir': 'etcd',
    'listen-client-urls': store,
    'advertise-client-urls': store,
    'listen-peer-urls': peer,
    'initial-advertise-peer-urls': peer,
    'initial-cluster': `default=${peer}`,
  });
  start(programs.apiServer, {
    'etcd-servers': store,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'secure-port': port,
    // The reconciler would refuse to advertise a loopback address.
    'endpoint-reconciler-type': 'none',
    'service-cluster-ip-range': '127.96.0.0/24',
    'tls-cert-file': server.certPath,
    'tls-private-key-file': server.keyPath,
    'client-ca-file': client.certPath,
    'token-auth-file': 'tokens.csv',
    'authorization-mode': 'RBAC',
    'service-account-issuer': 'test',
    'service-account-key-file': server.certPath,
    'service-account-signing-key-file': server.keyPath,
  });

  const url = `https://localhost:${port}`;
  const dispatcher = new Agent({ connect: { ca: server.cert } });
  async function asAdmin(method, path, body) {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const headers = { authorization: `Bearer ${adminToken}`, 'content-type': type };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body), dispatcher });
    const answer = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${answer}`);
    return answer;
  }
  const isReady = () => Promise.all([asAdmin('GET', '/readyz'), asAdmin('GET', '/api/v1/namespaces/default')]);
  await vi.waitFor(isReady, { timeout: 100_000, interval: 250 }).catch((cause) => {
    throw new Error(`Kubernetes did not start. Its log ends:\n${log}`, { cause });
  });

  for (const document of parseAllDocuments(readFileSync('deploy/kubernetes-rbac.yaml', 'utf8'))) {
    await asAdmin('POST', RBAC_PATHS[document.get('kind')], document.toJS());
  }
  const tokenOf = async (account) =>
    JSON.parse(await asAdmin('POST', `${RBAC_PATHS.ServiceAccount}/${account}/token`, {})).status.token;
  // Every pod needs the account `default`, and there is no controller to make it.
  for (const name of ['stranger', 'default']) await asAdmin('POST', RBAC_PATHS.ServiceAccount, { metadata: { name } });

  return {
    url,
    port,
    server,
    client,
    token: await tokenOf('gpuledger'),
    tokenWithoutRights: await tokenOf('stranger'),
    addNode: (node) => asAdmin('POST', '/api/v1/nodes', node),
    changeNode: (name, change) => asAdmin('PATCH', `/api/v1/nodes/${name}${change.status ? '/status' : ''}`, change),
    addSlice: (slice) => asAdmin('POST', SLICES_PATH, slice),
    changeSlice: (name, change) => asAdmin('PATCH', `${SLICES_PATH}/${name}`, change),
    addPod: (pod) => asAdmin('POST', PODS_PATH, pod),
    setPodPhase: (name, phase) => asAdmin('PATCH', `${PODS_PATH}/${name}/status`, { status: { phase } }),
    async addClaim({ status, ...claim }) {
      await asAdmin('POST', CLAIMS_PATH, claim);
      await asAdmin('PATCH', `${CLAIMS_PATH}/${claim.metadata.name}/status`, { status });
    },
    forbidPods: () => asAdmin('DELETE', `${RBAC_PATHS.ClusterRoleBinding}/gpuledger-use`),
    /** This leaves the role as earlier releases shipped it. */
    allowOnlyNodes: () =>
      asAdmin('PATCH', `${RBAC_PATHS.ClusterRole}/gpuledger`, {
        rules: [{ apiGroups: [''], resources: ['nodes'], verbs: ['list'] }],
      }),
    deleteNode: (name) => asAdmin('DELETE', `/api/v1/nodes/${name}`),
  };
}
