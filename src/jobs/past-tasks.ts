import type { Source } from '../collectors/source.ts';
import type { Database } from '../database/connect.ts';
import { joinImports, sourcesWithImports } from '../ledger/past/imports.ts';
import { SECOND_MS } from '../model/duration.ts';
import { backfill, hasPast } from '../polling/backfill.ts';
import { DescribedPasts } from '../polling/described-past.ts';
import type { PolledFeed } from '../polling/poll.ts';
import { summaryTask } from './summary-task.ts';
import type { Task } from './task.ts';

const BACKFILL_TICK_MS = 3 * SECOND_MS;
const IMPORTS_TICK_MS = 5 * SECOND_MS;

/**
 * Makes the tasks that give feeds their past. They run outside the queue, and on none of the polls' connections.
 * `aside` is a second pool, for the short statements of a join.
 */
export function pastTasks(sources: Source[], feeds: PolledFeed[], aside: Database): Task[] {
  const backfills = sources.flatMap((source) => {
    const own = feeds.filter((polled) => polled.source === source && hasPast(polled.feed));
    return own.length > 0 ? backfillTask(source, own, aside) : [];
  });
  return [...backfills, importsTask(sources, aside), ...describedPastTasks(sources, aside)];
}

/** A source's feeds share one rate limit, so their pasts are read in turn. That also bounds the memory. */
function backfillTask(source: Source, feeds: PolledFeed[], aside: Database): Task {
  const unfinished = new Set(feeds);
  return {
    name: `backfill/${source.name}`,
    everyMs: BACKFILL_TICK_MS,
    pool: 'maintenance',
    mayBeCutOff: true,
    async run({ db, log, signal, runNow }) {
      for (const polled of unfinished) {
        if (signal.aborted) return;
        const result = await backfill(polled, { db, aside, log, signal });
        if (result !== 'unfinished') unfinished.delete(polled);
        if (result === 'joined') runNow(summaryTask.name);
      }
    },
  };
}

/** Joins what was imported under a source's name before that source was first polled. */
function importsTask(sources: Source[], aside: Database): Task {
  const unsettled = new Set(sources.map(({ name }) => name));
  const logged = new Set<string>();
  return {
    name: 'imported-pasts',
    everyMs: IMPORTS_TICK_MS,
    pool: 'maintenance',
    mayBeCutOff: true,
    async run({ db, log, runNow }) {
      const imported = await sourcesWithImports(db);
      for (const name of [...unsettled].filter((each) => imported.has(each))) {
        const sentences = await joinImports(db, aside, name);
        if (sentences.length === 0) continue;
        // An import that fits no feed gives the same sentence each time, and finding that out is slow.
        if (sentences.every((sentence) => logged.has(sentence))) unsettled.delete(name);
        for (const sentence of sentences.filter((each) => !logged.has(each))) {
          logged.add(sentence);
          log.info({ source: name }, sentence);
        }
        runNow(summaryTask.name);
      }
    },
  };
}

/** Gives each described source the time from before its first poll, once the sources that describe it have read that. */
function describedPastTasks(sources: Source[], aside: Database): Task[] {
  if (sources.every(({ describes }) => !describes)) return [];
  const pasts = new DescribedPasts(sources);
  const run: Task['run'] = (context) => pasts.give({ ...context, aside });
  return [{ name: 'described-pasts', everyMs: IMPORTS_TICK_MS, pool: 'maintenance', mayBeCutOff: true, run }];
}
