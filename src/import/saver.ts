import { setImmediate as nextTurn } from 'node:timers/promises';

const ROWS_PER_SAVE = 10_000;

/** Saves an import in batches. Postgres stores each batch while the next is worked out, so that two cores share the work. */
export class Saver {
  readonly #prepareSave: () => () => Promise<void>;
  #saving: Promise<void> = Promise.resolve();
  #isSaving = false;
  #unsavedRows = 0;

  /** `prepareSave` takes a batch, and returns the function that stores it. */
  constructor(prepareSave: () => () => Promise<void>) {
    this.#prepareSave = prepareSave;
  }

  /** Call this after each snapshot. It throws if an earlier batch could not be stored. */
  async afterRows(count: number): Promise<void> {
    this.#unsavedRows += count;
    if (this.#unsavedRows >= ROWS_PER_SAVE) await this.#begin();
    // The driver can talk to Postgres only while the event loop turns.
    else if (this.#isSaving) await nextTurn();
  }

  async finish(): Promise<void> {
    await this.#begin();
    await this.#saving;
  }

  /** Waits until no batch is on its way, whatever becomes of it. None may reach Postgres after a rollback. */
  async settle(): Promise<void> {
    await Promise.allSettled([this.#saving]);
  }

  async #begin(): Promise<void> {
    const save = this.#prepareSave();
    await this.#saving;
    this.#unsavedRows = 0;
    this.#isSaving = true;
    this.#saving = save();
    void this.settle().then(() => {
      this.#isSaving = false;
    });
  }
}
