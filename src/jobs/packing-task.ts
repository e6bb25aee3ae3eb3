import { packPolls } from '../ledger/packs.ts';
import { MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import { counted } from '../model/format.ts';
import type { Task } from './task.ts';

/** An ordinary day's polls are packed in less time than this, and so without a word. */
const REPORT_EVERY_MS = 5 * SECOND_MS;

/** Every worker runs this task. The ledger lets one of them work at a time, and loses nothing if that one is cut off. */
export const packingTask: Task = {
  name: 'packing',
  everyMs: 10 * MINUTE_MS,
  pool: 'maintenance',
  mayBeCutOff: true,
  async run({ db, log, signal }) {
    let saidAt = performance.now();
    function onProgress(packed: number): void {
      if (performance.now() < saidAt + REPORT_EVERY_MS) return;
      saidAt = performance.now();
      log.info(`Packing old polls, with ${counted(packed, 'poll')} done so far.`);
    }
    await packPolls(db, onProgress, signal);
  },
};
