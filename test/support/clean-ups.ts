import { afterAll } from 'vitest';

/** Returns a `cleanUp` for what several tests share. Its work is done after the last of them, in reverse order. */
export function useCleanUp() {
  const cleanUps = [];
  afterAll(async () => {
    for (const work of cleanUps) await work();
  });
  return (work) => cleanUps.unshift(work);
}
