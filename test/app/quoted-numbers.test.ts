import { expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { KEYS } from '../support/provider.ts';

test('a number in the settings may be in quotes', () => {
  const sources = { prime: { type: 'prime', requests_per_second: '2' } };
  const alerts = {
    cheap: { when: 'price_below', price_per_gpu_hour: '2.50', min_gpu_count: '8' },
    bargain: { when: 'price_below', percent_below_usual: '20' },
    disk: { when: 'disk_full', percent: '85' },
  };
  expect(buildSettings({ sources, alerts }, 'test', KEYS).rules).toMatchObject([
    { description: 'below $2.50 per GPU-hour', filters: { min_gpu_count: 8 } },
    { description: '20% below usual' },
    { description: 'a disk is 85% full' },
  ]);
});
