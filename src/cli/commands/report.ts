import { writeFileSync } from 'node:fs';
import { Reading } from '../../database/reading.ts';
import { codeOf, UserError } from '../../model/errors.ts';
import { unknownNames } from '../../queries/names.ts';
import { readScope } from '../../questions/ask.ts';
import { CURRENCY_FLAGS, filterFlags, WINDOW_FLAGS } from '../../questions/flags.ts';
import { FILTERS } from '../../settings/filters.ts';
import { renderReport } from '../../web/report.tsx';
import { readLedger } from '../ledger.ts';
import { addFlags, inputOf, questionSettings, readingCommand } from '../options.ts';
import { say } from '../output/terminal.ts';

const FLAGS = { ...filterFlags(FILTERS), ...WINDOW_FLAGS, ...CURRENCY_FLAGS };
const DEFAULT_FILE = 'gpuledger-report.html';

export const report = addFlags(readingCommand('report'), FLAGS)
  .option('-o, --output <file>', `where to write it (default: ${DEFAULT_FILE}, or stdout if that is redirected)`)
  .action((options) =>
    readLedger(options, async (db) => {
      const input = inputOf(FLAGS, options);
      const settings = await questionSettings(options);
      const scope = await readScope(new Reading(db), FLAGS, input, ['offers', 'clusters'], settings);
      const page = await renderReport(scope);
      for (const mistake of await unknownNames(db, ['offers', 'clusters'], scope.filters)) say(mistake);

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
