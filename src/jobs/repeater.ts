import { groupBy } from '../model/groups.ts';
import type { Task } from './task.ts';

/**
 * Repeats tasks within this process, without the queue and its job slots. A task is never run twice at once: a tick
 * that finds it still running passes it by, and holds up no other task.
 */
export class Repeater {
  readonly #tasks: Task[];
  readonly #run: (task: Task) => Promise<void>;
  readonly #running = new Map<Task, Promise<void>>();
  readonly #askedAgain = new Set<Task>();
  readonly #timers: NodeJS.Timeout[] = [];

  /** `run` must not throw. */
  constructor(tasks: Task[], run: (task: Task) => Promise<void>) {
    this.#tasks = tasks;
    this.#run = run;
  }

  /** Runs every task at once, and then at its interval. It does nothing if it has started already. */
  start(): void {
    if (this.#timers.length > 0) return;
    // Tasks of one interval start in the same turn of the event loop, which lets them share their queries.
    for (const [everyMs, tasks] of groupBy(this.#tasks, (task) => task.everyMs)) {
      const tick = () => {
        for (const task of tasks) if (!this.#running.has(task)) this.#begin(task);
      };
      this.#timers.push(setInterval(tick, everyMs));
      tick();
    }
  }

  /** Starts no more tasks. Those that are running go on. */
  pause(): void {
    for (const timer of this.#timers.splice(0)) clearInterval(timer);
  }

  /** Runs a task without waiting for its next tick. If it is running, it is run again when it ends. */
  runNow(name: string): void {
    const task = this.#tasks.find((candidate) => candidate.name === name);
    if (!task || this.#timers.length === 0) return;
    if (this.#running.has(task)) this.#askedAgain.add(task);
    else this.#begin(task);
  }

  /** Resolves when the running tasks have ended, except those that may be cut off. */
  async idle(): Promise<void> {
    await Promise.all([...this.#running].flatMap(([task, running]) => (task.mayBeCutOff ? [] : running)));
  }

  #begin(task: Task): void {
    const running = this.#run(task).then(() => {
      this.#running.delete(task);
      if (this.#askedAgain.delete(task)) this.runNow(task.name);
    });
    this.#running.set(task, running);
  }
}
