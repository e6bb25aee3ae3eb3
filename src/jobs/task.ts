import type { Logger } from 'pino';
import type { Database } from '../database/connect.ts';

/** Work that is repeated on a schedule, by one worker at a time as a rule. A tick that is missed is not made up. */
export interface Task {
  /** The name is unique, and has no colon. */
  name: string;
  everyMs: number;
  /** The feed that it polls, as `source/feed`. */
  feed?: string;
  run(context: TaskContext): Promise<void>;
}

export interface TaskContext {
  db: Database;
  log: Logger;
  /** Aborts when the worker must stop. */
  signal: AbortSignal;
  /** Runs a task without waiting for its next tick. */
  runNow(name: string): Promise<void>;
  /** Tells the worker that the ledger did not take a write, while the task goes on trying. */
  onWriteError(error: unknown): void;
  /** Tells the worker that the ledger has taken a poll. */
  onWritten(): void;
}
