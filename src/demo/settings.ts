import { buildSettings, type Settings } from '../app/settings.ts';
import { buildSource } from '../app/sources.ts';
import { sourceSchema } from '../collectors/source.ts';
import { DAY_MS } from '../model/duration.ts';
import { DEMO_PREFIX } from '../model/snapshot.ts';
import { SIMULATED_KEY, type World } from './apis.ts';
import { simulatedCollectors } from './collectors.ts';
import { servingAt, TRAINING, trainingAt } from './fleet.ts';
import { marketAt } from './market.ts';

export const worldAt = (timeMs: number, liveSinceMs: number): World => ({
  ...marketAt(timeMs, liveSinceMs),
  openrelay: servingAt(timeMs, liveSinceMs),
  aion: [trainingAt(timeMs)],
});

const DESCRIBED: Record<string, string> = {
  'chat-gpus': `${DEMO_PREFIX}serving`,
  'training-gpus': `${DEMO_PREFIX}training`,
};

/** The day of the renewal moves on every four weeks, so that the demo's last 30 days always have one. */
function renewalDay(): string {
  const yesterdayMs = Date.now() - DAY_MS;
  return new Date(yesterdayMs - (yesterdayMs % (28 * DAY_MS))).toJSON().slice(0, 10);
}

/** No contract covers the cluster `embeddings`, which shows what becomes of a price that is missing. */
function demoContracts() {
  const sla = { credits: { 99.5: 10, 99: 30, 95: 100 }, min_outage: '5m' };
  const training = { clusters: [TRAINING.id], provider: 'mockstack', sla };
  const renewedOn = renewalDay();
  return {
    chat: { clusters: ['chat'], price_per_gpu_hour: 2.5, provider: 'simcloud', sla },
    training: { ...training, price_per_gpu_hour: 3.2, until: renewedOn },
    'training-renewed': { ...training, price_per_gpu_hour: 2.9, since: renewedOn },
  };
}

/** Without the simulator's address, they can be read but not polled. */
export function demoSettings(base_url = 'http://simulated.invalid'): Settings {
  const common = { base_url, api_key_env: 'SIMULATED_KEY', interval: '10s' };
  const sources = {
    [`${DEMO_PREFIX}prime`]: { ...common, type: 'prime' },
    [`${DEMO_PREFIX}serving`]: { ...common, type: 'openrelay' },
    [`${DEMO_PREFIX}training`]: { ...common, type: 'aion', account_id: 'acc', project_id: 'prj', clusters: [TRAINING] },
  };
  // These alerts are quicker than the defaults, so that there is something to see. They go to the log and to alert_history.
  const alerts = {
    'b200-is-back': { when: 'in_stock', gpus: ['B200'], min_gpu_count: 8, resolve_after: '30s' },
    'h200-bargain': { when: 'price_below', gpus: ['H200'], percent_below_usual: 15 },
    'replica-down': { when: 'replica_down', for: '15s', resolve_after: '15s' },
    disk: { when: 'disk_full', percent: 90 },
    xid: { when: 'gpu_error', forget_after: '4d' },
    idle: { when: 'gpus_idle', min_gpus: 8, for: '1d' },
    blind: { when: 'feed_stale' },
  };
  const settings = buildSettings({ sources, alerts, contracts: demoContracts() }, 'the demo', { SIMULATED_KEY });
  const others = [...simulatedCollectors()].map(([type, collector]) => {
    const plan = sourceSchema(collector).parse({ type, base_url, describes: DESCRIBED[type] });
    return buildSource(DEMO_PREFIX + type, plan, { folder: '.', variables: {} });
  });
  return { ...settings, sources: [...settings.sources, ...others] };
}
