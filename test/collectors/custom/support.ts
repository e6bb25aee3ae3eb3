import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { buildSettings } from '../../../src/app/settings.ts';
import { BUILT_IN_CATALOGUE } from '../../../src/model/catalogue/catalogue.ts';
import { dryRun } from '../../../src/polling/dry-run.ts';
import { shell } from '../../support/cli.ts';

export const item = (id, more) => ({ id, model: 'H100 SXM', gpus: 8, cents: 1600, free: 1, ...more });

export const MAPPING = {
  map: { cloud_id: 'id', gpu: 'model', gpu_count: 'gpus', price_per_hour: 'cents / 100', in_stock: 'free > 0' },
  set: { provider: 'acme', currency: 'USD' },
};

/** A folder for settings, in which the custom source "acme" is built. `others` are the other settings of the file. */
export function settingsFolder(variables = {}) {
  const user = shell(variables);
  function build(settings, { sources, ...others } = {}) {
    const acme = { type: 'custom', requests_per_second: 10_000, ...settings };
    return buildSettings({ sources: { acme, ...sources }, ...others }, join(user.cwd, 'gpuledger.yaml'), user.env)
      .sources[0];
  }
  function read(settings, others, stop = new AbortController().signal) {
    const source = build({ ...MAPPING, ...settings }, others);
    return dryRun(source, source.feeds[0], BUILT_IN_CATALOGUE, stop);
  }
  /** Writes a file that looks as if it had been left alone for long. */
  function writeOld(name, content) {
    utimesSync(join(user.cwd, user.write(name, content)), 0, 0);
    return name;
  }
  return { ...user, build, read, writeOld };
}

export const idsIn = ({ offers, error }) => error?.message ?? offers.map(({ cloud_id }) => cloud_id);
