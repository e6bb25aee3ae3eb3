// "npm run generate" writes this file from the folder declared.
import { alertHistory } from './declared/alert-history.ts';
import { alerts } from './declared/alerts.ts';
import { causes } from './declared/causes.ts';
import { channels } from './declared/channels.ts';
import { claim } from './declared/claim.ts';
import { clusters } from './declared/clusters.ts';
import { cost } from './declared/cost.ts';
import { firingAlerts } from './declared/firing-alerts.ts';
import { gaps } from './declared/gaps.ts';
import { gpuErrors } from './declared/gpu-errors.ts';
import { history } from './declared/history.ts';
import { index } from './declared/index.ts';
import { offers } from './declared/offers.ts';
import { outages } from './declared/outages.ts';
import { pollErrors } from './declared/poll-errors.ts';
import { prices } from './declared/prices.ts';
import { providers } from './declared/providers.ts';
import { reliability } from './declared/reliability.ts';
import { silences } from './declared/silences.ts';
import { sources } from './declared/sources.ts';
import { spend } from './declared/spend.ts';
import { status } from './declared/status.ts';
import { stock } from './declared/stock.ts';
import { undeliveredMessages } from './declared/undelivered-messages.ts';
import type { Question } from './question.ts';

export const QUESTIONS: Question[] = [alertHistory, alerts, causes, channels, claim, clusters, cost, firingAlerts, gaps, gpuErrors, history, index, offers, outages, pollErrors, prices, providers, reliability, silences, sources, spend, status, stock, undeliveredMessages];
