/** Decides whether a worker's settings are in force, and makes the ledger follow them if they are. */
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import type { Logger } from 'pino';
import type { Channel } from '../alerts/channels/channel.ts';
import { dropOtherRules } from '../alerts/evaluate.ts';
import type { Rule } from '../alerts/rule.ts';
import type { Source } from '../collectors/source.ts';
import type { Database } from '../database/connect.ts';
import { storeContracts } from '../ledger/contracts.ts';
import { serveOnly } from '../ledger/feeds.ts';
import { checkIn, checkOut, isInForce, type LiveWorker, useChannels } from '../ledger/workers.ts';
import type { Aliases } from '../model/catalogue/catalogue.ts';
import { contractsJson } from '../queries/contracts.ts';
import type { Contract } from '../settings/contracts.ts';

export interface WorkerSettings {
  /** The file's path, or words that say that there is no file. */
  origin: string;
  /** The digest is equal for workers that have the same settings. */
  digest: string;
  sources: Source[];
  channels: Channel[];
  rules: Rule[];
  /** Undefined where there is no file, and the aliases that the ledger has then stay in force. */
  aliases: Aliases | undefined;
  /** Undefined where the settings have no key `contracts`, and the stored ones then stay in force. */
  contracts: Contract[] | undefined;
}

/** The settings that a worker runs on. */
export interface AppliedSettings {
  settings: WorkerSettings;
  /** When the worker started or reloaded. Of all workers' settings, the newest are in force. */
  appliedAt: Date;
  feedIds: number[];
}

const namesOf = (named: { name: string }[]) => named.map(({ name }) => name);
const describe = ({ host, settings }: LiveWorker) => `the worker on ${host} (settings from ${settings})`;

export class ActiveSettings {
  readonly #id = randomUUID();
  readonly #db: Database;
  readonly #log: Logger;
  /** The ids of the workers that this one has said it displaces. */
  readonly #displaced = new Set<string>();
  #isStandingBy = false;
  /** The settings whose contracts this worker has stored since it last came into force. */
  #withStoredContracts: AppliedSettings | undefined;

  constructor(db: Database, log: Logger) {
    this.#db = db;
    this.#log = log;
  }

  /** Returns whether this worker's settings are in force. `problem` is what `status` is to show for it. */
  async renew(applied: AppliedSettings, problem: string | null): Promise<boolean> {
    const { origin, digest, sources, rules } = applied.settings;
    const workers = await checkIn(this.#db, {
      id: this.#id,
      started_at: applied.appliedAt,
      host: hostname(),
      problem,
      settings: origin,
      settings_digest: digest,
      sources: namesOf(sources),
      rules: namesOf(rules),
    });
    const rival = workers.find((worker) => worker.is_in_force && worker.settings_digest !== digest);
    if (rival && !this.#isStandingBy) {
      const consequence = notPolled(namesOf(sources), rival.sources);
      this.#log.warn(`This worker stands by while ${describe(rival)} runs, which is newer and differs.${consequence}`);
    }
    if (!rival && this.#isStandingBy) this.#log.info("This worker's settings are in force again.");
    this.#isStandingBy = rival !== undefined;
    if (rival) this.#withStoredContracts = undefined;
    else await this.#enforce(applied, workers);
    return !rival;
  }

  leave(): Promise<void> {
    return checkOut(this.#db, this.#id);
  }

  async #enforce(applied: AppliedSettings, workers: LiveWorker[]): Promise<void> {
    const { settings, feedIds } = applied;
    const { origin, sources, channels } = settings;
    for (const worker of workers.filter(({ id, is_in_force }) => !is_in_force && !this.#displaced.has(id))) {
      this.#displaced.add(worker.id);
      const consequence = notPolled(worker.sources, namesOf(sources));
      this.#log.warn(`These settings displace those of ${describe(worker)}, which now stands by.${consequence}`);
    }
    for (const name of await serveOnly(this.#db, feedIds, resolve(origin))) {
      this.#log.warn(`${name} has retired, as it is not in these settings. Its history stays.`);
    }
    await useChannels(this.#db, namesOf(channels));
    // This is not done at every round, or it would undo a later "gpuledger migrate" that had newer contracts.
    if (this.#withStoredContracts !== applied) {
      await storeContracts(this.#db, contractsJson(settings.contracts), isInForce(this.#id));
      this.#withStoredContracts = applied;
    }
    // A worker that stands by may take over again, and must then find its alerts as it left them.
    const rulesInUse = workers.flatMap(({ rules }) => rules);
    await dropOtherRules(this.#db, rulesInUse);
  }
}

function notPolled(displaced: string[], inForce: string[]): string {
  const names = displaced.filter((name) => !inForce.includes(name));
  return names.length > 0 ? ` Nothing polls these sources meanwhile: ${names.join(', ')}.` : '';
}
