import { Command } from '@commander-js/extra-typings';
import { withPool } from '../../database/connect.ts';
import { serveApis } from '../../demo/apis.ts';
import { prepareDemo } from '../../demo/backfill.ts';
import { demoSettings, worldAt } from '../../demo/settings.ts';
import { readVariables } from '../../settings/environment.ts';
import { runService } from '../service.ts';

export const demo = new Command('demo').action(async () => {
  let liveSinceMs = Date.now();
  const { url } = await serveApis(() => worldAt(Date.now(), liveSinceMs));
  await runService(readVariables(), {
    isDemo: true,
    migrate: true,
    loadSettings: () => demoSettings(url),
    async prepare(location, log) {
      log.info('This is a demo: every provider, price and failure in it is simulated.');
      await withPool(location.url, prepareDemo);
      log.info('It has 30 simulated days behind it. In another terminal, try: gpuledger prices h100 --demo');
      liveSinceMs = Date.now();
    },
  });
});
