import { writeFileSync } from 'node:fs';
import { codeOf, UserError } from '../../model/errors.ts';
import { unknownNames } from '../../queries/names.ts';
import { resolveWindow } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import { currencyFrom, currencyOption, filterCommand, filtersFrom, withWindow } from '../options.ts';
import { say } from '../output/terminal.ts';

const DEFAULT_FILE = 'gpuledger-report.html';

export const report = withWindow(filterCommand('report'))
  .description('one self-contained HTML page of charts')
  .option('-o, --output <file>', `where to write it (default: ${DEFAULT_FILE}, or stdout if that is redirected)`)
  .addOption(currencyOption())
  .action((options) =>
    readLedger(options, async (db) => {
      const filters = filtersFrom(options);
      const { renderReport } = await import('../../web/report.tsx');
      const page = await renderReport({
        db,
        filters,
        currency: currencyFrom(options),
        window: await resolveWindow(db, { ...options, sources: filters.sources }, ['offers', 'clusters']),
      });
      for (const mistake of await unknownNames(db, ['offers', 'clusters'], filters)) say(mistake);

      const path = options.output ?? (process.stdout.isTTY ? DEFAULT_FILE : '-');
      if (path === '-') {
        process.stdout.write(page);
        return;
      }
      try {
        writeFileSync(path, page);
      } catch (error) {
        throw new UserError(`Cannot write ${path} (${codeOf(error)}).`);
      }
      say(`Wrote ${path}.`);
    }),
  );
