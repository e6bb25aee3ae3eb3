import { once } from 'node:events';
import { Command } from '@commander-js/extra-typings';
import { createLog } from '../../app/log.ts';
import { prepareDemo } from '../../demo/backfill.ts';
import { baseApp, listen } from '../../http/server.ts';
import { UsageError } from '../../model/errors.ts';
import { CURRENCY_FLAGS, readFlags } from '../../questions/flags.ts';
import type { QuestionSettings } from '../../questions/question.ts';
import { pageAccess } from '../../settings/access.ts';
import { listenAddress } from '../../settings/address.ts';
import { logLevel, readVariables } from '../../settings/environment.ts';
import { webApp } from '../../web/app.tsx';
import { withDatabase } from '../ledger.ts';
import { addFlags, configOption, demoOption, questionSettings } from '../options.ts';
import { reloadOnSighup, stopSignal } from '../signals.ts';

export const serve = addFlags(new Command('serve'), CURRENCY_FLAGS)
  .addOption(configOption())
  .addOption(demoOption())
  .action(async (options) => {
    const variables = readVariables();
    const address = listenAddress(variables);
    const log = createLog(logLevel(variables));
    if (!address) throw new UsageError('GPULEDGER_LISTEN is "off". Set it to an address such as 127.0.0.1:9469.');
    const access = pageAccess(variables);
    const { currency } = readFlags(CURRENCY_FLAGS, options);
    const inFile = await questionSettings(options);
    function loadPageSettings(): QuestionSettings {
      return { currency: currency ?? inFile.currency, contracts: inFile.contracts, alerting: inFile.alerting };
    }
    const settings = reloadOnSighup(loadPageSettings, log);

    await withDatabase(options.demo ?? false, async (db, { url: databaseUrl }) => {
      // A wrong address or password is told at once. Whatever goes wrong later is told on the pages.
      await (options.demo ? prepareDemo(db) : db.execute('select'));
      const stop = stopSignal();
      const app = baseApp()
        .on('GET', ['/healthz', '/livez'], (context) => context.text('ok\n'))
        .route('/', webApp({ databaseUrl, access, settings: settings.current, log }).app);
      const url = await listen(app, address);
      log.info({ url }, `The pages are at ${url}/. Nothing is polled.`);
      if (!stop.aborted) await once(stop, 'abort');
    });
  });
