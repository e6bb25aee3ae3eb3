// "npm run generate" writes this file, so that the help can name the questions without loading them.
import type { Question } from './question.ts';

export const QUESTION_LIST = [
  { name: 'alerts', description: "the alert rules, what is firing, and what is silenced", isAboutHistory: false, load: async (): Promise<Question> => (await import('./declared/alerts.ts')).alerts },
  { name: 'causes', description: "the causes of outages, the most frequent first", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/causes.ts')).causes },
  { name: 'claim-outages', description: "the outages behind a month's claim, and how much of each counts", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/claim-outages.ts')).claimOutages },
  { name: 'claim', description: "a month's bill, uptime and credit under a contract", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/claim.ts')).claim },
  { name: 'claims', description: "each contract's months, with their bills and credits", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/claims.ts')).claims },
  { name: 'clusters', description: "each cluster and its replicas now or earlier, the unhealthy first", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/clusters.ts')).clusters },
  { name: 'cost', description: "the ways to rent some GPUs for a while, by what would be paid in all", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/cost.ts')).cost },
  { name: 'gpu-errors', description: "which GPUs reported an Xid, and what it means", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/gpu-errors.ts')).gpuErrors },
  { name: 'history', description: "the best price over time", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/history.ts')).history },
  { name: 'index', description: "the market's price for each GPU model: the median over providers, and how it has moved", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/index.ts')).index },
  { name: 'models', description: "every GPU model: its best price, its index, how prices have moved, its stock and its providers", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/models.ts')).models },
  { name: 'offers', description: "every offer that is in stock now or earlier, and every list price", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/offers.ts')).offers },
  { name: 'outages', description: "which replicas failed, for how long, and the GPU-hours lost", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/outages.ts')).outages },
  { name: 'prices', description: "the cheapest offers now, and how they stand against the last 30 days", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/prices.ts')).prices },
  { name: 'providers', description: "each provider's best and usual price and its stock, beside the median", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/providers.ts')).providers },
  { name: 'reliability', description: "uptime, MTBF, MTTR and lost GPU-hours, the worst first", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/reliability.ts')).reliability },
  { name: 'silences', description: "the active silences", isAboutHistory: false, load: async (): Promise<Question> => (await import('./declared/silences.ts')).silences },
  { name: 'sources', description: "list the sources in the ledger, or rename or remove one", isAboutHistory: false, load: async (): Promise<Question> => (await import('./declared/sources.ts')).sources },
  { name: 'spend', description: "what was paid for GPUs, and how much of that was down or idle", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/spend.ts')).spend },
  { name: 'status', description: "whether it is recording and alerting; exits 1 if a feed or cluster is stale, or a channel fails", isAboutHistory: false, load: async (): Promise<Question> => (await import('./declared/status.ts')).status },
  { name: 'stock', description: "what is in stock, how often, for how long, and at which hours", isAboutHistory: true, load: async (): Promise<Question> => (await import('./declared/stock.ts')).stock },
];
