/** The ordinary uses of the view `polls` on the market's year, against the last release, which packed no polls. */
import { compare, mention, ms } from './measure.ts';

const A_DAY = "started_at between now() - interval '200 days' and now() - interval '199 days'";

const USES = [
  ['a day', `select * from polls where ${A_DAY}`],
  ["a source's day", `select * from polls where source = 'reseller' and ${A_DAY}`],
  ["a source's latest 20", "select * from polls where source = 'reseller' order by started_at desc limit 20"],
  ["a source's count", "select count(*) from polls where source = 'reseller'"],
  ['the count by source and outcome', 'select source, outcome, count(*) from polls group by 1, 2'],
];

export async function pollsView({ market, released_market }) {
  for (const [what, query] of USES) {
    const [now, before] = await compare([() => market.rows(query), () => released_market.rows(query)], 5);
    mention(`The view \`polls\`, ${what}, in ms`, `${ms(before)} in 0.2.0`, now);
  }
}
