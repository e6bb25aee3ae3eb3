import { InvalidArgumentError } from '@commander-js/extra-typings';
import { endSilenceCommand } from '../../alerts/silence-requests.ts';
import { checkedRules, endSilence, silenceFields, startSilence } from '../../alerts/silences.ts';
import type { Database } from '../../database/connect.ts';
import { UsageError } from '../../model/errors.ts';
import { suggestion } from '../../model/spelling.ts';
import { unknownNames } from '../../queries/names.ts';
import { silences } from '../../questions/declared/silences.ts';
import { filterFlags, readFlags, switchFlag } from '../../questions/flags.ts';
import { list, word } from '../../settings/fields.ts';
import { FILTERS, type Filters, filtersSchema, givenFilters } from '../../settings/filters.ts';
import { readLedger } from '../ledger.ts';
import { addFlags, formatOption, inputOf, readingCommand } from '../options.ts';
import { print, say } from '../output/terminal.ts';
import { answer } from '../questions.ts';

const KINDS = ['offers', 'clusters'] as const;

const FLAGS = {
  for: { schema: silenceFields.for.optional(), value: 'duration', help: 'how long, such as 2h' },
  reason: { schema: silenceFields.reason, value: 'text', help: 'why, for whoever finds it' },
  rules: { schema: list(word).optional(), value: 'names', help: 'only these rules' },
  all: switchFlag('every alert'),
  ...filterFlags(FILTERS),
};

/** A label's value may hold commas, so each label is a flag of its own. */
function withLabel(given: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [name = '', ...value] = given.split('=');
  if (value.length === 0) throw new InvalidArgumentError('Write a name and a value, as in replica_id=chat-4.');
  return { ...earlier, [name]: value.join('=') };
}

export const silence = addFlags(readingCommand('silence'), FLAGS)
  .option('--label <name=value>', 'only the alerts with exactly this label; give it once for each', withLabel)
  .addOption(formatOption())
  .action((options) => {
    const values = readFlags(FLAGS, inputOf(FLAGS, options));
    const { for: durationMs, rules = null, reason = null, all } = values;
    const filters = filtersSchema.parse(values);
    const { label: labels } = readFlags(
      { label: { schema: silenceFields.labels.optional(), help: 'a label' } },
      options,
    );
    const given = givenFilters(filters).map(({ filter }) => filter);
    if (!durationMs) throw new UsageError('Say how long, as in --for 2h. "gpuledger silence list" shows the silences.');
    if (all === (given.length > 0 || rules !== null || labels !== undefined))
      throw new UsageError('Say what to silence: either --rules and filters such as --clusters, or --all.');
    if (!KINDS.some((kind) => given.every(({ kinds }) => kinds.includes(kind))))
      throw new UsageError('No alert is about both clusters and offers. Make a silence for each.');

    return readLedger(options, async (db) => {
      const id = await startSilence(db, { rules, filters, labels, reason }, durationMs);
      await answer(silences, db, options, { isShown: (row) => row.id === id });
      for (const warning of await warningsAbout(db, rules, filters)) say(`It may silence nothing. ${warning}`);
      if (id) say(`To end it early: ${endSilenceCommand(id)}`);
    });
  });

silence
  .command('list')
  .description('the active silences')
  .action(() => readLedger(silence.opts(), (db) => answer(silences, db, silence.opts())));

silence
  .command('end')
  .description('end a silence now')
  .argument('<id>', 'as "silence list" shows it')
  .action((id) =>
    readLedger(silence.opts(), async (db) => {
      if (!/^\d{1,9}$/.test(id) || !(await endSilence(db, Number(id))))
        throw new UsageError(`Silence ${id} is not active. See "gpuledger silence list".`);
      print(`Silence ${id} has ended. What it kept quiet and still fires will be told.`);
    }),
  );

async function warningsAbout(db: Database, rules: string[] | null, filters: Filters): Promise<string[]> {
  const known = await checkedRules(db);
  const unknown = rules?.filter((name) => !known.includes(name)) ?? [];
  return [
    ...unknown.map((name) => `No worker has checked a rule "${name}". ${suggestion(name, known)}`),
    ...(await unknownNames(db, [...KINDS], filters)),
  ];
}
