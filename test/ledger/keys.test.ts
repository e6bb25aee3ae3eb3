import { expect, test } from 'vitest';
import { rowIdentity } from '../../src/mapping/rows/row-identity.ts';
import { identityText } from '../../src/model/offer.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';

// Users' ledgers hold keys that were made in this way. If this test fails, the change needs a migration.
test('the stored keys are those of format 2', async () => {
  const ledger = await freshLedger();
  const item = offer({ gpu_count: 8, prepaid_hours: 720, interconnect_type: 'Infiniband', details: { b: 1, a: 2 } });
  await (await feedOf(ledger, 'offers')).record('2026-01-01Z', [{ ...item, identity: rowIdentity(item) }]);
  await (await feedOf(ledger, 'clusters')).record('2026-01-01Z', [cluster([replica('r1')])]);
  const [stored] = await ledger.rows(`
    select offer_id, identity, offer_terms.key as terms, columns_digest, clusters.key as cluster, replicas.key as replica
    from offer_history, gpuledger_private.offers, gpuledger_private.offer_terms, gpuledger_private.clusters,
      gpuledger_private.replicas`);
  expect(stored).toMatchInlineSnapshot(`
    {
      "cluster": "730779304248009111",
      "columns_digest": "2715637249483401294",
      "identity": "{"cloud_id":"h100","country":"US","data_center":"dc-1","gpu":"H100 80GB SXM","gpu_count":8,"interconnect_type":"Infiniband","market":"reserved","prepaid_hours":720,"provider":"acme","region":"united_states"}",
      "offer_id": "3baee26164445b7",
      "replica": "3849906600048304269",
      "terms": "4861155091437171099",
    }
  `);
});

test('neither the order of its fields nor an empty one changes an identity', () => {
  expect(identityText({ b: 0, a: 'x', c: null, d: false, e: '' })).toBe(identityText({ a: 'x', b: 0 }));
  expect(identityText({ a: 'x', b: 0 })).not.toBe(identityText({ a: 'x' }));
});
