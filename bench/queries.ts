/** Queries on the 600 offers, against the table with a row for each observation. */
import { DAY_MS } from '../src/model/duration.ts';
import { BASELINE_QUERIES } from './baseline.ts';
import { FOUR_GPUS } from './market.ts';
import { atLeast, atMost, compare, ms, report } from './measure.ts';

export async function history({ year, month }) {
  const [until] = await month.column("select max(started_at) from polls where source = 'market'");
  const fourForADay = [new Date(until - DAY_MS), until, FOUR_GPUS];

  for (const [name, baselineQuery] of Object.entries(BASELINE_QUERIES)) {
    const query = `select * from ${name}($1, $2, '5 minutes', gpus => $3)`;
    const [young, aged, baseline] = await compare([
      () => month.rows(query, ...fourForADay),
      () => year.rows(query, ...fourForADay),
      () => month.rows(baselineQuery, ...fourForADay),
    ]);
    report(
      `\`${name}\`, a day of four GPUs, times faster`,
      `${ms(young)} against ${ms(baseline)}`,
      baseline / young,
      atLeast(15),
    );
    report('The same with a year stored, times slower', ms(aged), aged / young, atMost(1.5));
  }

  const [young, aged] = await compare(
    [month, year].map((ledger) => () => ledger.rows('select * from offers_now')),
    21,
  );
  report(
    '`offers_now` with a year stored, times slower',
    `${ms(aged)} against ${ms(young)}`,
    aged / young,
    atMost(1.5),
  );

  await year.summarize();
  const oneGpu = (days, step) => () =>
    year.rows(`select * from price_history(now() - interval '${days} days', now(), '${step}', gpus => '{H100}')`);
  const [byDay, byHour] = await compare([oneGpu(365, '1 day'), oneGpu(30, '1 hour')]);
  report(
    'A year of one GPU by day, against 30 days by hour',
    `${ms(byDay)} against ${ms(byHour)}`,
    byDay / byHour,
    atMost(8),
  );
}
