import { expect, test } from 'vitest';
import { ALERTS_PATH, clusterPath, gpuPath, nodePath, subjectPath } from '../../src/model/page-paths.ts';

test('each part of a path is encoded', () => {
  expect([gpuPath('H100 80GB'), clusterPath({ source: 's', cluster_id: 'a/b?' }), nodePath('s', 'n (1)')]).toEqual([
    'gpus/H100%2080GB',
    'clusters/s/a%2Fb%3F',
    'nodes/s/n%20%281%29',
  ]);
});

test.each([
  [{ source: 's', cluster_id: 'c', replica_id: 'r', node_id: 'n', node_hostname: 'h' }, 'nodes/s/n'],
  [{ source: 's', cluster_id: 'c', replica_id: 'r', node_hostname: 'h' }, 'nodes/s/h'],
  [{ source: 's', cluster_id: 'c', replica_id: 'r' }, 'clusters/s/c'],
  [{ source: 's', feed: 'f' }, 'sources?sources=s'],
  [{ gpu: 'B200', market: 'spot' }, 'gpus/B200?market=spot'],
  [{}, ALERTS_PATH],
])('an alert with the labels %j leads to %s', (labels, path) => {
  expect(subjectPath(labels)).toBe(path);
});
