import { buildSettings, type Settings } from '../settings/settings.ts';
import { SIMULATED_KEY, type World } from './apis.ts';
import { servingAt, TRAINING, trainingAt } from './fleet.ts';
import { marketAt } from './market.ts';

/** Every source of the demo has this prefix, so that simulated rows say so wherever they are shown. */
export const DEMO_PREFIX = 'demo-';

export const worldAt = (timeMs: number, liveSinceMs: number): World => ({
  ...marketAt(timeMs, liveSinceMs),
  openrelay: servingAt(timeMs, liveSinceMs),
  aion: [trainingAt(timeMs)],
});

export function demoSettings(base_url: string): Settings {
  const common = { base_url, api_key_env: 'SIMULATED_KEY', interval: '10s' };
  const sources = {
    [`${DEMO_PREFIX}prime`]: { ...common, type: 'prime' },
    [`${DEMO_PREFIX}serving`]: { ...common, type: 'openrelay' },
    [`${DEMO_PREFIX}training`]: { ...common, type: 'aion', account_id: 'acc', project_id: 'prj', clusters: [TRAINING] },
  };
  return buildSettings({ sources }, 'the demo', { SIMULATED_KEY });
}
