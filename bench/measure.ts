export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timeMs(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/**
 * Takes functions that each return a time. Returns the median of each, after one run to warm up. They take turns, so
 * that a busy moment slows them alike.
 */
export async function compareTimes(measures, runs) {
  const times = measures.map(() => []);
  for (let run = 0; run <= runs; run++) {
    for (const [index, measure] of measures.entries()) times[index].push(await measure());
  }
  return times.map((each) => median(each.slice(1)));
}

export const compare = (works, runs = 9) =>
  compareTimes(
    works.map((work) => () => timeMs(work)),
    runs,
  );

export const round = (value) => Number(value.toPrecision(3)).toLocaleString('en-US');
export const ms = (value) => `${round(value)} ms`;

export const atMost = (limit) => ({ text: `≤ ${round(limit)}`, isMet: (value) => value <= limit });
export const atLeast = (limit) => ({ text: `≥ ${round(limit)}`, isMet: (value) => value >= limit });

/** One row of a Markdown table. A missed target fails the run. */
export function report(measure, detail, value, target) {
  const isMet = target.isMet(value);
  if (!isMet) process.exitCode = 1;
  console.log(`| ${measure} | ${detail} | ${round(value)} | ${target.text}${isMet ? '' : ' **missed**'} |`);
}

/** A row that has no target, and is there for comparison. */
export const mention = (measure, detail, value) => console.log(`| ${measure} | ${detail} | ${round(value)} | |`);
