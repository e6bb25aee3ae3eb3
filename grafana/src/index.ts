import { clusters } from './clusters.ts';
import { feeds } from './feeds.ts';
import { market } from './market.ts';
import { prices } from './prices.ts';
import { spend } from './spend.ts';
import { stock } from './stock.ts';

/** The SDK would tuck the links and the alerts' switch away in a menu. */
const withoutPlacement = (_key: string, value: unknown) => (value === 'inControlsMenu' ? undefined : value);

/** This has the text of each dashboard, by the path of its file. */
export const DASHBOARD_FILES = Object.fromEntries(
  Object.entries({ prices, index: market, stock, clusters, spend, collector: feeds }).map(([name, builder]) => [
    `grafana/dashboards/${name}.json`,
    `${JSON.stringify(builder.build(), withoutPlacement, 2)}\n`,
  ]),
);
