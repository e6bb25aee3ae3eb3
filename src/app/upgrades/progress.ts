import { duration } from '../../model/format.ts';

/** Whoever wants to hear how an upgrade is going, and how often. */
export interface UpgradeListener {
  everyMs: number;
  report(sentence: string): void;
}

/** Runs `work`, and reports the stage that it last named. That goes by a timer, as one statement may take minutes. */
export async function withUpgradeProgress<Result>(
  listener: UpgradeListener | undefined,
  work: (onStage: (stage: string) => void) => Promise<Result>,
): Promise<Result> {
  const startedAtMs = performance.now();
  let latestStage: string | undefined;
  function report(): void {
    if (!latestStage) return;
    listener?.report(`Upgrading the database (${duration(performance.now() - startedAtMs)} so far): ${latestStage}.`);
  }
  const timer = listener && setInterval(report, listener.everyMs);
  try {
    return await work((stage) => {
      latestStage = stage;
    });
  } finally {
    clearInterval(timer);
  }
}
