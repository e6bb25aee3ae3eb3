import { expect } from 'vitest';
import { freshLedger } from '../support/ledger.ts';
import { poller, serveHttp } from '../support/provider.ts';

/** Serves a Kubernetes cluster of one node. A test may set `api.slices` to a list of ResourceSlices, or to a status. */
export async function watchNode() {
  const ledger = await freshLedger();
  const api = { nodes: [], slices: [], log: [] };
  const base_url = await serveHttp(({ url }) => {
    if (url.startsWith('/api/v1/nodes')) return { body: { kind: 'NodeList', items: api.nodes } };
    if (url.startsWith('/api/v1/pods')) return { status: 403, body: {} };
    if (!Array.isArray(api.slices)) return { status: api.slices, body: {} };
    return { body: { kind: 'ResourceSliceList', items: api.slices } };
  });
  async function see(node, settings, outcome = 'ok') {
    api.nodes = [node];
    const poll = poller(ledger, { type: 'kubernetes', base_url, requests_per_second: 1000, ...settings });
    expect(await poll()).toMatchObject({ outcome });
    api.log = poll.lines;
    return (await ledger.rows('select * from replicas_now'))[0];
  }
  return { ledger, api, see };
}
